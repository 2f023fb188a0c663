import { resolve } from 'node:path';
import { resolvePlan } from '@bench/core/plan';
import { damagedTrials } from '@bench/core/records';
import { BenchError, suggest } from '@bench/core/system';
import { type RunFolder, type SnapshotUpdate, updateBaseline } from '@bench/core/trial';
import type { RunFlags } from '../../flags/flags.js';
import { openProject } from '../../project/project.js';
import { openRun, openRuns } from '../../project/stored-results.js';
import { requestOf } from '../../runs/invocation.js';
import { planRequestOf } from '../../runs/prepare.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { printJson, stdout } from '../../terminal/output.js';
import { warnOfDamage } from '../../views/damage.js';
import { snapshotUpdatesView } from './view.js';

export async function action(path: string | undefined, flags: RunFlags): Promise<number> {
  const runs = path ? [{ runDir: resolve(path), run: openRun(resolve(path)) }] : projectRuns(flags);
  const updates: SnapshotUpdate[] = [];
  for (const [stored, taskIds] of latestRuns(runs, flags.task)) updates.push(...(await updateFrom(stored, taskIds)));

  if (flags.json) printJson({ updates });
  else stdout.print(snapshotUpdatesView(updates, stdout.colors));
  return updates.some(({ status }) => status === 'refused') ? EXIT.broken : EXIT.ok;
}

function projectRuns({ resultsDir }: RunFlags): RunFolder[] {
  const dir = resultsDir ? resolve(resultsDir) : openProject().settings.results_dir;
  const runs = openRuns(dir);
  if (runs.length === 0) throw new BenchError(`There is no stored run in ${dir}. Give \`bench run\` first.`);
  return runs;
}

/** The latest run of each named task; with none named, the latest run of all. */
function latestRuns(runs: readonly RunFolder[], taskIds: string[] | undefined): Map<RunFolder, string[] | undefined> {
  if (!taskIds) return new Map(runs.slice(0, 1).map((stored) => [stored, undefined]));
  const idsOf = ({ run }: RunFolder): string[] => run.tasks.map(({ id }) => id);
  const chosen = new Map<RunFolder, string[]>();
  for (const id of taskIds) {
    const stored = runs.find((candidate) => idsOf(candidate).includes(id));
    if (!stored)
      throw new BenchError(`No stored run has the task "${id}": ${suggest(id, new Set(runs.flatMap(idsOf)))}`);
    chosen.set(stored, [...(chosen.get(stored) ?? []), id]);
  }
  return chosen;
}

async function updateFrom(stored: RunFolder, taskIds: string[] | undefined): Promise<SnapshotUpdate[]> {
  const { runDir, run } = stored;
  const asked = await planRequestOf(requestOf([], { resume: runDir }));
  const tasks = resolvePlan({ ...asked, taskIds: taskIds ?? asked.taskIds, gradingOnly: true }).tasks.filter(
    ({ id, arm, snapshot }) => (snapshot || taskIds) && `${id}/${arm}` in run.fingerprints,
  );
  if (tasks.length === 0) {
    throw new BenchError(`No task of ${runDir} has a snapshot. Name a task with --task, or give another run.`);
  }
  warnOfDamage(damagedTrials(runDir, run));
  const updates: SnapshotUpdate[] = [];
  for (const task of tasks) updates.push(await updateBaseline(stored, task, asked.registry));
  return updates;
}
