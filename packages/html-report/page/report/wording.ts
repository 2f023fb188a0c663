import { counted, dollars, grouped } from '@bench/core/figures';
import type { Arm, HistoryView, Results } from '../../src/data.js';
import { listed, percentOrDash, range } from '../shared/figures.js';

const named = (ids: string[]): string => (ids.length > 3 ? counted(ids.length, 'other arm') : listed(ids));

interface Verdict {
  headline: string;
  lines: string[];
}

/** Arms that are not ranked have no part in the headline. */
export function verdictOf(results: Results): Verdict {
  const { arms, running } = results;
  if (arms.every((arm) => arm.graded_trials === 0)) {
    return {
      headline: running ? 'No trial has been graded yet.' : 'No trial was graded, so there is no verdict.',
      lines: [],
    };
  }
  const leader = arms.find((arm) => arm.ranked);
  const { headline, lines } = leader
    ? standingOf(leader, results)
    : { headline: `Too few trials were graded for a verdict${running ? ' so far' : ''}.`, lines: [] };
  const unranked = running ? [] : arms.flatMap((arm) => arm.unranked ?? []);
  return { headline: running && leader ? `So far: ${headline}` : headline, lines: [...lines, ...unranked] };
}

/** An arm is called better only where its paired comparison says so. */
function standingOf(leader: Arm, { arms, comparisons, pair_count }: Results): Verdict {
  const rate = `${leader.id} passes ${percentOrDash(leader.pass_rate)} of the time on ${counted(leader.graded_tasks, 'task')}`;
  const pairs = comparisons.filter(({ b }) => b === leader.id);
  const rivals = (...verdicts: string[]): string[] =>
    pairs.filter(({ verdict }) => verdicts.includes(verdict)).map(({ a }) => a);
  if (pairs.length === 0) {
    return {
      headline: `${rate}.`,
      lines: [
        `The 95% interval is ${range(leader.interval)}. There is no other ${arms.length > 1 ? 'ranked ' : ''}arm to compare it with.`,
        ...costOf(leader),
      ],
    };
  }
  const beaten = rivals('better');
  const level = rivals('undecided');
  const ahead = rivals('worse');
  const apart = rivals('incomparable');
  const closest =
    pairs.find(({ verdict }) => verdict === 'worse') ?? pairs.find(({ verdict }) => verdict !== 'incomparable');
  const beatsThemToo = (b: string): boolean =>
    beaten.every((a) => comparisons.some((pair) => pair.a === a && pair.b === b && pair.verdict === 'better'));
  const tied = beaten.length > 0 && level.length === 1 && level.every(beatsThemToo);
  const headline = [
    ahead.length > 0 &&
      `${leader.id} has the highest pass rate, but is worse than ${named(ahead)} on the tasks they share.`,
    beaten.length > 0 &&
      `${tied ? `${listed([leader.id, ...level])} are` : `${leader.id} is`} better than ${named(beaten)}.`,
    level.length > 0 && `The data cannot tell ${leader.id} from ${named(level)}.`,
    !closest && `The arms cannot be compared: they share no graded task.`,
  ];
  const closestArm = arms.find(({ id }) => id === closest?.a);
  const lines = [
    closest ? closest.conclusion : `${rate}.`,
    ...costOf(leader, closestArm),
    closest && apart.length > 0 && `It shares no graded task with ${named(apart)}.`,
    closest && pair_count > 1 && `These claims are corrected for the ${grouped(pair_count)} pairs that the arms make.`,
  ];
  return { headline: headline.filter(Boolean).join('\n'), lines: lines.flatMap((line) => line || []) };
}

export function costOf(...arms: (Arm | undefined)[]): string[] {
  const prices = arms.flatMap((arm) => {
    if (!arm) return [];
    const cost = arm.per_solved_task?.cost_usd;
    if (!cost) return `${arm.id} ${arm.graded_trials < arm.total_trials ? 'passed no graded trial' : 'solved nothing'}`;
    if (cost.at_least === null) return `the cost of ${arm.id} is unknown`;
    return `${arm.id} costs ${cost.total === null ? 'at least ' : ''}${dollars(cost.at_least)} per solved task`;
  });
  return [`${prices.join('; ').replace(/^the cost/, 'The cost')}.`];
}

/** What a reader should know before acting on the verdict. */
export function caveatsOf({ runs, running, damaged, arms, tasks, comparisons }: Results): string[] {
  const across = (what: string, figure: (arm: Arm) => number, more?: (arm: Arm) => string): string[] => {
    const parts = arms.filter(figure).map((arm) => `${arm.id} ${grouped(figure(arm))}${more?.(arm) ?? ''}`);
    return parts.length > 0 ? [`${what}: ${parts.join(', ')}.`] : [];
  };
  const mixed = tasks.filter(({ cells }) => cells.some((cell) => cell?.mixed)).length;
  const changed = new Set(comparisons.flatMap((pair) => pair.changed)).size;
  return [
    ...runs.flatMap(({ id, problem }) => (problem ? `Run ${id} ${problem}` : [])),
    ...across(
      'Errors and cancelled trials, left out of the rate',
      ({ counts }) => counts.error + counts.cancelled,
      (arm) => ` (its rate is ${percentOrDash(arm.pass_rate_if_errors_failed)} if they are failures)`,
    ),
    ...across('Trials that are running', (arm) => arm.running),
    ...across(
      running ? 'Trials that are waiting' : 'Planned trials that have no result',
      (arm) => arm.not_run - arm.running,
    ),
    ...damaged.map((problem) => `Counted as a missing trial: ${problem}`),
    ...across('Trials that were run again', (arm) => arm.rerun_trials),
    ...across('Contaminated passes, counted as not passed', (arm) => arm.counts.contaminated),
    ...across('Healed trials, counted as not passed', (arm) => arm.counts.healed),
    ...across('Trials counted as a manual audit decided', (arm) => arm.audited),
    ...across('Trials whose reads could not be audited, counted as graded', (arm) => arm.validity.unauditable),
    ...(mixed > 0 ? [`Verdicts come from different versions of the task in ${counted(mixed, 'task')}.`] : []),
    ...(changed > 0 ? [`${counted(changed, 'task')} changed between the runs, which may explain a difference.`] : []),
  ];
}

/** "No regression" is said only of the tasks that were measured. */
export function historyHeadlineOf({ newest, mock }: HistoryView): string {
  if (!newest) return `The history holds no ${mock ? 'scripted' : 'real'} run yet.`;
  const { recorded, tasks, graded, settled, regressions } = newest;
  if (graded === 0) return 'The newest run graded no trial, so a regression cannot be ruled out.';
  if (!recorded) return 'The newest run is not in the history yet.';
  if (regressions > 0) return `The newest run has ${counted(regressions, 'regression')}.`;
  if (settled === tasks) return 'The newest run has no regression.';
  return `The newest run left ${grouped(tasks - settled)} of ${counted(tasks, 'verdict')} open, so a regression cannot be ruled out.`;
}
