import { BenchError, changedParts, FORMAT_VERSION, type RunRecord } from '@bench/core/internal';
import { pairedDifference, tasksNeeded } from './statistics/paired.js';
import { passRate } from './statistics/pass-rate.js';
import type { ArmSummary, Summary, TaskSummary, UnitSpend } from './summary.js';
import { verdictInWords } from './verdict.js';

/** Below this, a difference is no useful guide to how many tasks to write, and `USUAL_TARGET` stands in. */
const SMALLEST_TARGET = 0.01;
const USUAL_TARGET = 0.05;

/** The formula for the tasks needed assumes a known variance. Estimating it costs about this many more. */
const STUDENT_ALLOWANCE = 2;

/** The parts of a fingerprint that say who attempts a task and how. A comparison is there to vary them. */
const CONTESTANT_PARTS = new Set([
  'agent',
  'skills',
  'limits',
  'profile',
  'instructions',
  'bundle',
  'heal',
  'sandbox',
  'mock',
]);

/** One arm of one run. */
export interface Contestant {
  summary: Summary;
  arm: string;
  /** By `TASK/ARM`, as in `run.json`. Without them, a task that changed between two runs goes unnoticed. */
  fingerprints?: RunRecord['fingerprints'];
}

export interface ComparedArm {
  /** The arm's id, or `RUN_ID:ARM` when the two runs differ. */
  label: string;
  run_id: string;
  run_dir: string;
  arm: string;
  /** Over the shared tasks alone, as is the interval. */
  pass_rate: number | null;
  interval: [number, number] | null;
  /** Trials of the whole arm that count toward no rate: errors, cancelled, invalid and not run. */
  ungraded_trials: number;
  /** Tasks that are graded here and not on the other side. */
  unshared_tasks: string[];
  /** Of the whole arm. */
  per_trial: UnitSpend | null;
  per_solved_task: UnitSpend | null;
}

type TaskRecord = Pick<TaskSummary, 'graded' | 'verdict'> & { passed: number };

export interface ComparedTask {
  id: string;
  a: TaskRecord;
  b: TaskRecord;
  /** B's rate less A's. */
  difference: number;
  /** Set when the task's verdict differs. */
  flip: 'fixed' | 'broken' | null;
  /** The parts of the task itself that differ between the two, such as `prompt`. */
  changed: string[];
}

/** B against the baseline A. A figure that is undefined is null. */
export interface Comparison {
  format_version: typeof FORMAT_VERSION;
  mock: boolean;
  a: ComparedArm;
  b: ComparedArm;
  /** B's pass rate less A's, over the shared tasks. */
  difference: number | null;
  standard_error: number | null;
  /** 95%, as `[low, high]`. */
  interval: [number, number] | null;
  /** Of B. `incomparable` when no task is graded on both sides. */
  verdict: 'better' | 'worse' | 'undecided' | 'incomparable';
  /** When undecided: about how many tasks in all would show a true difference of this size. */
  needed: { tasks: number; difference: number } | null;
  /** The verdict as plain sentences. */
  conclusion: string;
  /** Those graded on both sides. */
  tasks: ComparedTask[];
}

/** Pairs the two task by task, which takes the tasks' own difficulty out of the error. */
export function compare(a: Contestant, b: Contestant): Comparison {
  if (a.summary.mock !== b.summary.mock) {
    const [scripted, real] = a.summary.mock ? [a, b] : [b, a];
    throw new BenchError(
      `Run ${scripted.summary.run_id} used the scripted model and run ${real.summary.run_id} did not. ` +
        'A script says nothing of an agent, so compare two real runs or two scripted ones.',
    );
  }
  const tasks = pairTasks(a, b);
  const figures = {
    a: comparedArm(a, b, tasks),
    b: comparedArm(b, a, tasks),
    ...decide(tasks.map((task) => task.difference)),
  };
  const conclusion = verdictInWords({ ...figures, tasks });
  return { format_version: FORMAT_VERSION, mock: a.summary.mock, ...figures, conclusion, tasks };
}

function decide(
  differences: readonly number[],
): Pick<Comparison, 'difference' | 'standard_error' | 'interval' | 'verdict' | 'needed'> {
  if (differences.length === 0) {
    return { difference: null, standard_error: null, interval: null, verdict: 'incomparable', needed: null };
  }
  const { mean, standard_error, interval, variance } = pairedDifference(differences);
  const figures = { difference: mean, standard_error, interval };
  if (interval[0] > 0) return { ...figures, verdict: 'better', needed: null };
  if (interval[1] < 0) return { ...figures, verdict: 'worse', needed: null };
  const target = Math.abs(mean) < SMALLEST_TARGET ? USUAL_TARGET : Math.abs(mean);
  const tasks = Math.max(tasksNeeded(target, variance) + STUDENT_ALLOWANCE, differences.length + 1);
  return { ...figures, verdict: 'undecided', needed: { tasks, difference: target } };
}

function armOf({ summary, arm }: Contestant): ArmSummary {
  const found = summary.arms.find(({ id }) => id === arm);
  if (found) return found;
  const ids = summary.arms.map(({ id }) => id).join(', ');
  throw new BenchError(`Run ${summary.run_id} has no arm ${JSON.stringify(arm)}. Its arms: ${ids}.`);
}

const gradedTasksOf = (side: Contestant): TaskSummary[] => armOf(side).tasks.filter(({ graded }) => graded > 0);

const recordOf = ({ counts, graded, verdict }: TaskSummary): TaskRecord => ({ passed: counts.passed, graded, verdict });

function pairTasks(a: Contestant, b: Contestant): ComparedTask[] {
  const inB = new Map(gradedTasksOf(b).map((task) => [task.id, task]));
  return gradedTasksOf(a).flatMap((before): ComparedTask[] => {
    const after = inB.get(before.id);
    if (!after) return [];
    const difference = after.counts.passed / after.graded - before.counts.passed / before.graded;
    const [was, is] = [a, b].map(({ fingerprints, arm }) => fingerprints?.[`${before.id}/${arm}`]);
    const changed = was && is ? changedParts(was, is).filter((part) => !CONTESTANT_PARTS.has(part)) : [];
    if (before.min_pass_rate !== after.min_pass_rate) changed.push('min_pass_rate');
    const flip = before.verdict === after.verdict ? null : after.verdict === 'passed' ? 'fixed' : 'broken';
    return [{ id: before.id, a: recordOf(before), b: recordOf(after), difference, flip, changed }];
  });
}

function comparedArm(side: Contestant, other: Contestant, shared: readonly ComparedTask[]): ComparedArm {
  const { id, counts, not_run, per_trial, per_solved_task } = armOf(side);
  const { run_id, run_dir } = side.summary;
  const ids = new Set(shared.map((task) => task.id));
  const graded = gradedTasksOf(side);
  const { pass_rate, interval } = passRate(graded.filter((task) => ids.has(task.id)).map(recordOf));
  return {
    label: run_id === other.summary.run_id ? id : `${run_id}:${id}`,
    run_id,
    run_dir,
    arm: id,
    pass_rate,
    interval,
    ungraded_trials: counts.error + counts.cancelled + counts.invalid + not_run,
    unshared_tasks: graded.filter((task) => !ids.has(task.id)).map((task) => task.id),
    per_trial,
    per_solved_task,
  };
}
