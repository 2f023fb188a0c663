import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { counted } from '@bench/core/figures';
import { loadProject, type Project } from '@bench/core/plan';
import { damagedTrials, type RunRecord, withRunLock } from '@bench/core/records';
import { messageOf } from '@bench/core/system';
import { entriesOfRun, type HistoryEntry, readHistory, recordEntries, runsOf } from '@bench/report/history';
import { openProject } from '../../project/project.js';
import { SinkInterrupted, sendRuns, sinksOf } from '../../project/sinks.js';
import { isRunDir, openRun } from '../../project/stored-results.js';
import { startingFolder } from '../../runs/invocation.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { shortPath } from '../../terminal/format.js';
import { printJson, stdout, warn } from '../../terminal/output.js';
import { warnOfDamage } from '../../views/damage.js';
import type { SyncFlags } from './flags.js';

export async function action(flags: SyncFlags): Promise<number> {
  const project = openProject();
  const { dir } = project.settings.history;
  const targets = await sinksOf(project);
  const faults = new Set(await recordEntries(dir, []));
  const resultsDir = flags.resultsDir ? resolve(flags.resultsDir) : project.settings.results_dir;
  if (flags.resultsDir && !existsSync(resultsDir)) faults.add(`${resultsDir} does not exist`);
  const recorded = await recordStoredRuns(project, resultsDir, faults);

  const history = readHistory(dir);
  for (const fault of history.faults) faults.add(fault);
  const runs = runsOf(history.entries);
  let interrupted = false;
  const sinks = await Promise.all(
    targets.map(async (target) => {
      try {
        await sendRuns(project, target, runs);
        return { name: target.sink.name, synced: true };
      } catch (error) {
        interrupted ||= error instanceof SinkInterrupted;
        faults.add(messageOf(error));
        return { name: target.sink.name, synced: false };
      }
    }),
  );

  for (const fault of faults) warn(fault);
  if (flags.json) printJson({ dir, runs: runs.length, taken_in: recorded, sinks, faults: [...faults] });
  else {
    stdout.print([
      `Took in ${counted(recorded.length, 'stored run')}. ${shortPath(dir)} holds ${counted(runs.length, 'run')}.`,
      ...sinks.map(({ name, synced }) => `${name}: ${synced ? `sent ${counted(runs.length, 'run')}` : 'failed'}`),
    ]);
  }
  if (interrupted) return EXIT.interrupted;
  return faults.size > 0 ? EXIT.broken : EXIT.ok;
}

/** @returns the ids of the runs that the history lacked, or was behind on */
async function recordStoredRuns(project: Project, resultsDir: string, faults: Set<string>): Promise<string[]> {
  const { dir } = project.settings.history;
  const known = new Map(runsOf(readHistory(dir).entries).map((run) => [run.run_id, run.entries]));
  const names = existsSync(resultsDir) ? readdirSync(resultsDir).sort() : [];
  const taken: string[] = [];
  for (const runDir of names.map((name) => join(resultsDir, name)).filter(isRunDir)) {
    try {
      const run = openRun(runDir);
      if (!belongsTo(project, runDir, run)) continue;
      warnOfDamage(damagedTrials(runDir, run));
      if (!isAhead(entriesOfRun(runDir), known.get(run.run_id) ?? [])) continue;
      // Reads the run again under its lock, or a run that is just ending could be recorded with stale entries.
      for (const fault of await withRunLock(runDir, () => recordEntries(dir, entriesOfRun(runDir)))) faults.add(fault);
      taken.push(run.run_id);
    } catch (error) {
      faults.add(messageOf(error));
    }
  }
  return taken;
}

/** Several projects may share a results folder. A run from another machine is taken to be this project's. */
function belongsTo(project: Project, runDir: string, { invocation }: RunRecord): boolean {
  const cwd = invocation && startingFolder(runDir, invocation);
  if (!cwd || !existsSync(cwd)) return true;
  return loadProject({ cwd, env: process.env }).settings.history.dir === project.settings.history.dir;
}

/** Whether the stored run differs from the history and is not behind it. A stale copy must not undo an audit. */
function isAhead(stored: readonly HistoryEntry[], recorded: readonly HistoryEntry[]): boolean {
  const total = (entries: readonly HistoryEntry[], key: 'trials' | 'audited' | 'regraded'): number =>
    entries.reduce((sum, entry) => sum + entry[key], 0);
  const leads = (['trials', 'audited', 'regraded'] as const).map((key) => total(stored, key) - total(recorded, key));
  return leads.every((lead) => lead >= 0) && JSON.stringify(stored) !== JSON.stringify(recorded);
}
