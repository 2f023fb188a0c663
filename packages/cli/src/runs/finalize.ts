import { existsSync } from 'node:fs';
import { loadProject, type Project } from '@bench/core/plan';
import { readRunRecord } from '@bench/core/records';
import { BenchError, messageOf } from '@bench/core/system';
import { type Summary, writeSummary } from '@bench/report';
import { entriesOfRun, readHistory, recordEntries, runsAffectedBy } from '@bench/report/history';
import { warn } from '../terminal/output.js';
import { startingFolder } from './invocation.js';

/** Updates the run's summary, the history and its sinks from the run's trials. The caller holds the run's lock. */
export async function finalizeRun(runDir: string): Promise<Summary> {
  const summary = await writeSummary(runDir);
  try {
    await updateHistory(runDir);
  } catch (error) {
    warn(`The history is not up to date: ${messageOf(error)}\nThe run is stored. Mend that, then: bench history sync`);
  }
  return summary;
}

async function updateHistory(runDir: string): Promise<void> {
  const project = projectOf(runDir);
  const { dir, sinks } = project.settings.history;
  const entries = entriesOfRun(runDir);
  for (const fault of await recordEntries(dir, entries)) {
    warn(`${fault}\nNothing is lost: the entries wait in a pending file in ${dir}.`);
  }
  const [first] = entries;
  if (!first || Object.keys(sinks).length === 0) return;

  const { sendRuns, sinksOf } = await import('../project/sinks.js');
  const runs = runsAffectedBy(readHistory(dir).entries, first.run_id);
  await Promise.all(
    (await sinksOf(project)).map((sink) =>
      sendRuns(project, sink, runs).catch((error: unknown) => {
        warn(`${messageOf(error)}\nThe run and the history's files are unharmed. To catch up: bench history sync`);
      }),
    ),
  );
}

function projectOf(runDir: string): Project {
  const { invocation } = readRunRecord(runDir);
  if (!invocation) throw new BenchError(`${runDir} does not record which project it belongs to`);
  const cwd = startingFolder(runDir, invocation);
  if (!existsSync(cwd)) throw new BenchError(`the run was started in ${cwd}, which is gone`);
  return loadProject({ cwd, env: process.env });
}
