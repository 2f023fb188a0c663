import { type DamagedTrial, FORMAT_VERSION } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { partsChanged } from './changes.js';
import { type Decision, decide, type Stopping } from './decision.js';
import { refuseReplayAmongOthers } from './replays.js';
import type { ComparisonSide, SideArm, SideTask } from './sides.js';
import { type GradedShare, possibleDifference } from './statistics/missing.js';
import { passRate, sum } from './statistics/pass-rate.js';
import { confidenceAmong } from './statistics/quantiles.js';
import type { Reused, UnitSpend, UntilDecided } from './summary.js';
import { verdictInWords } from './verdict.js';

/** The counts of trials are of the whole arm. */
export interface ComparedArm extends GradedShare {
  /** The arm's id, or `RUN_ID:ARM` when the two runs differ. */
  label: string;
  run_id: string;
  run_dir: string;
  arm: string;
  /** Over the shared tasks alone, as is the interval. */
  pass_rate: number | null;
  interval: [number, number] | null;
  /** Trials that count toward no rate: errors, cancelled, invalid, not run and damaged. */
  ungraded_trials: number;
  /** Trials that were retried or run again. */
  rerun_trials: number;
  reused: Reused | null;
  until_decided?: UntilDecided;
  damaged: DamagedTrial[];
  /** Its run has not ended yet. */
  running: boolean;
  /** Tasks that are graded here and not on the other side. */
  unshared_tasks: string[];
  /** Of the whole arm. */
  per_trial: UnitSpend | null;
  per_solved_task: UnitSpend | null;
}

type TaskRecord = Pick<SideTask, 'graded' | 'verdict'> & { passed: number };

export interface ComparedTask {
  id: string;
  a: TaskRecord;
  b: TaskRecord;
  /** B's rate less A's. */
  difference: number;
  /** Set when the task's verdict differs, however its missing trials would have gone. */
  flip: 'fixed' | 'broken' | null;
  /** The parts of the task itself that differ between the two, such as `prompt`. */
  changed: string[];
}

/** B against the baseline A. */
export interface Comparison extends Decision {
  format_version: typeof FORMAT_VERSION;
  mock: boolean;
  a: ComparedArm;
  b: ComparedArm;
  /** Trials without a verdict, among the tasks that both sides planned. */
  missing_trials: number;
  /** The verdict as plain sentences. */
  conclusion: string;
  /** Those graded on both sides. */
  tasks: ComparedTask[];
}

/**
 * Pairs the two task by task, which takes the tasks' own difficulty out of the error.
 * @param among how many comparisons are made together with this one, itself included. Its intervals widen to match.
 */
export function compare(a: ComparisonSide, b: ComparisonSide, among = 1): Comparison {
  if (a.summary.mock !== b.summary.mock) {
    const [scripted, real] = a.summary.mock ? [a, b] : [b, a];
    throw new BenchError(
      `Run ${scripted.summary.run_id} used the scripted model and run ${real.summary.run_id} did not. ` +
        'A script says nothing of an agent, so compare two real runs or two scripted ones.',
    );
  }
  refuseReplayAmongOthers([a.summary, b.summary]);
  const pairs = pairsOf(a, b);
  const tasks = pairs.filter((pair) => pair.every(({ graded }) => graded > 0)).map((pair) => comparedTask(pair, a, b));
  const arms = { a: comparedArm(a, b, tasks), b: comparedArm(b, a, tasks) };
  const differences = { observed: tasks.map((task) => task.difference), possible: pairs.flatMap(possibleDifference) };
  const decision = decide(differences, arms.a.ranked && arms.b.ranked, confidenceAmong(among), stoppingOf(a, b));
  const missing_trials = sum(pairs.flat().map((task) => task.missing));
  const findings = { ...arms, ...decision, missing_trials, tasks };
  return { format_version: FORMAT_VERSION, mock: a.summary.mock, ...findings, conclusion: verdictInWords(findings) };
}

function stoppingOf(...sides: ComparisonSide[]): Stopping {
  const ways = sides.flatMap(({ summary }) => summary.until_decided?.stopping ?? []);
  return ways.includes('early') ? 'early' : (ways[0] ?? null);
}

function armOf({ summary, arm }: ComparisonSide): SideArm {
  const found = summary.arms.find(({ id }) => id === arm);
  if (found) return found;
  const ids = summary.arms.map(({ id }) => id).join(', ');
  throw new BenchError(`Run ${summary.run_id} has no arm ${JSON.stringify(arm)}. Its arms: ${ids}.`);
}

const recordOf = ({ counts, graded, verdict }: SideTask): TaskRecord => ({ passed: counts.passed, graded, verdict });

/** One task under A and under B. */
export type Pair = [SideTask, SideTask];

/** The tasks that both sides planned. */
export function pairsOf(a: ComparisonSide, b: ComparisonSide): Pair[] {
  const inB = new Map(armOf(b).tasks.map((task) => [task.id, task]));
  return armOf(a).tasks.flatMap((before): Pair[] => {
    const after = inB.get(before.id);
    return after ? [[before, after]] : [];
  });
}

function comparedTask([before, after]: Pair, a: ComparisonSide, b: ComparisonSide): ComparedTask {
  const difference = after.counts.passed / after.graded - before.counts.passed / before.graded;
  const [was, is] = [a, b].map(({ fingerprints, arm }) => fingerprints?.[`${before.id}/${arm}`]);
  const changed = partsChanged('task', was, is);
  if ((before.min_pass_rate ?? after.min_pass_rate) !== after.min_pass_rate) changed.push('min_pass_rate');
  const flipped = before.verdict !== after.verdict && !before.provisional && !after.provisional;
  const flip = !flipped ? null : after.verdict === 'passed' ? 'fixed' : 'broken';
  return { id: before.id, a: recordOf(before), b: recordOf(after), difference, flip, changed };
}

function comparedArm(side: ComparisonSide, other: ComparisonSide, shared: readonly ComparedTask[]): ComparedArm {
  const { id, total_trials, graded_trials, ranked, rerun_trials, reused, per_trial, per_solved_task, tasks } =
    armOf(side);
  const { run_id, run_dir } = side.summary;
  const ids = new Set(shared.map((task) => task.id));
  const graded = tasks.filter((task) => task.graded > 0);
  const { pass_rate, interval } = passRate(graded.filter((task) => ids.has(task.id)).map(recordOf));
  return {
    label: run_id === other.summary.run_id ? id : `${run_id}:${id}`,
    run_id,
    run_dir,
    arm: id,
    pass_rate,
    interval,
    total_trials,
    graded_trials,
    ranked,
    ungraded_trials: total_trials - graded_trials,
    rerun_trials,
    reused,
    until_decided: side.summary.until_decided,
    damaged: side.summary.damaged.filter(({ arm }) => arm === id),
    running: side.summary.running,
    unshared_tasks: graded.filter((task) => !ids.has(task.id)).map((task) => task.id),
    per_trial,
    per_solved_task,
  };
}
