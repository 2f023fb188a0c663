import { isRated, readResult, readRows, readRun, standingOf, type TrialResult, trialDirOf } from '@bench/core/internal';
import type { HistoryEntry } from '@bench/core/spi';
import { sum } from '../statistics/pass-rate.js';
import { groupsOf, inOrder } from './entries.js';

/** Characters. The file is committed, and a task that stays broken adds its diff with every run. */
const LONGEST_DIFF = 4000;

/** An entry for each task and arm of a stored run that has a finished trial. */
export function entriesOfRun(runDir: string): HistoryEntry[] {
  const run = readRun(runDir);
  const tasks = new Map(run.tasks.map((task) => [task.id, task]));
  const entries = groupsOf(readRows(runDir, run).rows, 'task_id', 'arm').map((rows): HistoryEntry => {
    const [{ task_id, arm }] = rows;
    const { suite = null, min_pass_rate = 1 } = tasks.get(task_id) ?? {};
    const results = rows.map((row) => readResult(trialDirOf(runDir, row)));
    const { harness, requested_model, model, repository } = readResult(trialDirOf(runDir, rows[0])).provenance;
    const graded = rows.filter((row) => isRated(standingOf(row)));
    const passed = graded.filter((row) => standingOf(row) === 'passed').length;
    const verdict = passed / graded.length >= min_pass_rate ? 'passed' : 'failed';
    const scores = graded.flatMap((row) => row.score ?? []);
    // An auditor who passes a trial, or rules it invalid, has overruled its snapshot too.
    const regressed = graded.find((row) => row.snapshot === 'regressed' && standingOf(row) !== 'passed');
    return {
      time: new Date(run.started_at).toISOString(),
      run_id: run.run_id,
      task_id,
      arm,
      suite,
      verdict: graded.length > 0 ? verdict : null,
      score: scores.length > 0 ? sum(scores) / scores.length : null,
      trials: rows.length,
      graded: graded.length,
      passed,
      audited: rows.filter((row) => row.audit).length,
      regraded: results.filter((result) => result.earlier_verdicts).length,
      mock: run.mock,
      experiment: run.experiment,
      harness,
      model: requested_model ?? model,
      commit: repository?.commit ?? null,
      dirty: repository?.dirty ?? false,
      snapshot_diff: regressed ? diffOf(readResult(trialDirOf(runDir, regressed))) : null,
    };
  });
  return inOrder(entries);
}

function diffOf({ snapshot }: TrialResult): string {
  const characters = [...(snapshot?.diff ?? '')];
  const cut = characters.length > LONGEST_DIFF ? `\n[cut; the trial's result.json has the rest]\n` : '';
  return characters.slice(0, LONGEST_DIFF).join('') + cut;
}
