import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  type RowReader,
  type RunRecord,
  readDocument,
  readRowsWith,
  readRunRecord,
  rowOf,
  rowReader,
  stateOf,
  type TrialRow,
} from '@bench/core/records';
import { z } from '@bench/core/spi';
import { messageOf, orUndefined } from '@bench/core/system';
import { progressOf, type RunProgress, spentFigures } from './progress.js';
import { sum } from './statistics/pass-rate.js';
import { summarize } from './summary.js';

export interface ListedRun extends RunProgress, Pick<RunRecord, 'run_id' | 'experiment' | 'started_at' | 'mock'> {
  run_dir: string;
  replay_of: string | null;
  arms: { id: string; pass_rate: number | null; errors: number }[];
}

export interface UnreadableRun {
  run_dir: string;
  problem: string;
}

/** What the list needs of `summary.json`. */
const summarySchema = z.object({
  spent_usd: z.object({ total: z.number().nullable(), at_least: z.number().nullable() }),
  arms: z.array(
    z.object({
      id: z.string(),
      pass_rate: z.number().nullable(),
      counts: z.object({ error: z.int() }),
      not_run: z.int(),
    }),
  ),
});

/** The runs of a results folder, newest first. One that cannot be read does not hide the others. */
export async function listRuns(
  resultsDir: string,
  list = listRun,
): Promise<{ runs: ListedRun[]; unreadable: UnreadableRun[] }> {
  const runs: ListedRun[] = [];
  const unreadable: UnreadableRun[] = [];
  for (const name of existsSync(resultsDir) ? readdirSync(resultsDir) : []) {
    const run_dir = join(resultsDir, name);
    try {
      if (existsSync(join(run_dir, 'run.json'))) runs.push(await list(run_dir));
    } catch (error) {
      unreadable.push({ run_dir, problem: messageOf(error) });
    }
  }
  runs.sort(
    (a, b) => b.started_at.localeCompare(a.started_at) || basename(b.run_dir).localeCompare(basename(a.run_dir)),
  );
  return { runs, unreadable };
}

/** A run that has ended is listed from its summary, so that a long list reads no trial. */
export async function listRun(dir: string, read: RowReader<TrialRow> = rowReader(rowOf)): Promise<ListedRun> {
  const run = readRunRecord(dir);
  const { run_id, experiment, started_at, mock, replay_of = null } = run;
  const stored = run.finished_at && orUndefined(() => readDocument(join(dir, 'summary.json'), summarySchema));
  const listed = ({ arms }: z.output<typeof summarySchema>, progress: RunProgress): ListedRun => ({
    ...{ run_id, run_dir: dir, experiment, started_at, mock, replay_of },
    ...progress,
    arms: arms.map(({ id, pass_rate, counts }) => ({ id, pass_rate, errors: counts.error })),
  });
  if (stored) return listed(stored, endedProgress(dir, run, stored));
  const rows = readRowsWith(read, dir, run);
  return listed(summarize({ run, runDir: dir, ...rows }), await progressOf({ dir, run, ...rows }));
}

function endedProgress(dir: string, run: RunRecord, { arms, spent_usd }: z.output<typeof summarySchema>): RunProgress {
  const planned = run.tasks.length * run.arms.length * run.trials;
  const finished = planned - sum(arms.map(({ not_run }) => not_run));
  return { state: stateOf(dir, run), planned, finished, running: 0, ...spentFigures(spent_usd), left_ms: null };
}
