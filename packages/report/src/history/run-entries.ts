import { finishedTrials, isRated, readRunRecord, rowOf, standingOf, type TrialResult } from '@bench/core/records';
import type { HistoryEntry } from '@bench/core/spi';
import { shortened } from '../changes.js';
import { wholeCostOf } from '../spending.js';
import { isSettled } from '../statistics/missing.js';
import { average } from '../statistics/pass-rate.js';
import { groupsOf, inOrder } from './entries.js';

/** Characters. The file is committed, and a task that stays broken adds its diff with every run. */
const LONGEST_DIFF = 4000;

/** An entry for each task and arm of which a stored run has run a trial. A replay has none, nor does a reused trial count again. */
export function entriesOfRun(runDir: string): HistoryEntry[] {
  const run = readRunRecord(runDir);
  if (run.replay_of) return [];
  const tasks = new Map(run.tasks.map((task) => [task.id, task]));
  const trials = Array.from(finishedTrials(runDir, run), ({ result, trialDir }) => factsOf(result, trialDir));
  const entries = groupsOf(trials, 'task_id', 'arm').flatMap((all): HistoryEntry | [] => {
    const group = all.filter(({ isReused }) => !isReused);
    const [first] = group;
    if (!first) return [];
    const { task_id, arm } = first;
    const { suite = null, min_pass_rate = 1 } = tasks.get(task_id) ?? {};
    const graded = group.filter(({ standing }) => isRated(standing));
    const unpassed = graded.filter(({ standing }) => standing !== 'passed');
    const passed = graded.length - unpassed.length;
    const verdict = passed / graded.length >= min_pass_rate ? 'passed' : 'failed';
    const planned = run.trials - (all.length - group.length);
    const missing = planned - graded.length - group.filter(({ standing }) => standing === 'invalid').length;
    const provisional = graded.length > 0 && !isSettled({ passed, graded: graded.length, missing }, min_pass_rate);
    const scores = graded.flatMap(({ score }) => score ?? []);
    const commit = first.repository?.commit ?? null;
    const { harness, harness_version, requested_model, variant, fingerprint } = graded[0] ?? first;
    return {
      time: new Date(run.started_at).toISOString(),
      run_id: run.run_id,
      task_id,
      arm,
      suite,
      verdict: graded.length > 0 ? verdict : null,
      ...(provisional && { provisional }),
      score: scores.length > 0 ? average(scores) : null,
      trials: group.length,
      graded: graded.length,
      passed,
      audited: group.filter(({ audited }) => audited).length,
      regraded: group.filter(({ regraded }) => regraded).length,
      mock: run.mock,
      experiment: run.experiment,
      harness,
      model: group.find(({ model }) => model)?.model ?? null,
      commit,
      // A resume may have run some trials at another commit.
      dirty: group.some(({ repository }) => repository && (repository.dirty || repository.commit !== commit)),
      // An auditor who passes a trial, or rules it invalid, has overruled its snapshot too.
      snapshot_diff: unpassed.find(({ diff }) => diff !== null)?.diff ?? null,
      harness_version,
      ...(requested_model === null && { default_model: true }),
      ...(variant !== null && { variant }),
      fingerprint: shortened(fingerprint),
      costs_usd: graded.flatMap(({ cost }) => (cost === null ? [] : Number(cost.toPrecision(6)))),
      durations_ms: graded.map(({ lastedMs }) => lastedMs),
    };
  });
  return inOrder(entries);
}

function factsOf(result: TrialResult, trialDir: string) {
  const { task_id, arm, score, snapshot, provenance } = result;
  const { harness, harness_version, requested_model, variant, fingerprint, repository } = provenance;
  const row = rowOf(result, trialDir);
  return {
    task_id,
    arm,
    score,
    standing: standingOf(row),
    audited: row.audit !== null,
    regraded: result.earlier_verdicts !== undefined,
    isReused: result.reused !== undefined,
    harness,
    harness_version,
    model: row.agent.model,
    requested_model,
    variant,
    fingerprint,
    repository,
    cost: wholeCostOf(row),
    lastedMs: Math.max(Date.parse(row.finished_at) - Date.parse(row.started_at), 0),
    diff: snapshot?.status === 'regressed' ? bounded(snapshot.diff ?? '') : null,
  };
}

function bounded(diff: string): string {
  if (diff.length <= LONGEST_DIFF) return diff;
  return `${diff.slice(0, LONGEST_DIFF).replace(/\p{Surrogate}$/u, '')}\n[cut; the trial's result.json has more]\n`;
}
