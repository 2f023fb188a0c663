import { counted } from '@bench/core/figures';
import { type Decision, holdsZero, rulesOut, USUAL_TARGET } from './decision.js';
import type { Bounds, GradedShare } from './statistics/missing.js';

type Side = GradedShare & { label: string };

interface Findings extends Decision {
  a: Side;
  b: Side;
  /** Those graded on both sides. */
  tasks: readonly unknown[];
  /** How many trials have no verdict, among the tasks that both sides planned. */
  missing_trials: number;
}

const points = (difference: number): string => (100 * Math.abs(difference)).toFixed(1);

export const signed = (difference: number): string => `${difference < 0 ? '-' : '+'}${points(difference)}`;

export const span = (interval: Bounds): string => interval.map(signed).join(' to ');

export const levelOf = (confidence: number): string => `${Number((100 * confidence).toFixed(2))}%`;

/** @param name marks up an arm's label */
export function verdictInWords(findings: Findings, name: (label: string) => string = String): string {
  const { difference, interval, interval_with_missing: widest, verdict, needed, missing_trials: missing } = findings;
  const named = (side: Side): Side => ({ ...side, label: name(side.label) });
  const [a, b] = [named(findings.a), named(findings.b)];
  if (difference === null || interval === null || widest === null) {
    return `${a.label} and ${b.label} cannot be compared: no task has a graded trial in both.`;
  }
  const open = `The data cannot say whether ${b.label} is better or worse than ${a.label}`;
  const unranked = [a, b].filter(({ ranked }) => !ranked);
  if (unranked.length > 0) {
    return [`${open}.`, ...unranked.map((side) => unrankedInWords(side.label, side))].join(' ');
  }

  const evidence = `on ${counted(findings.tasks.length, 'shared task')} (${levelOf(findings.confidence)} interval ${span(interval)})`;
  const absent = `the ${counted(missing, 'missing trial')}`;
  if (verdict !== 'undecided') {
    const claim = `${b.label} is ${verdict} than ${a.label}, by ${points(difference)} points ${evidence}.`;
    return [
      claim,
      missing > 0 && `That holds however ${absent} would have gone (${span(widest)}).`,
      findings.stopping === 'early' && 'A run that stops early overstates the gap, and the interval allows for that.',
    ]
      .filter(Boolean)
      .join(' ');
  }
  const standing = difference === 0 ? 'level' : `${points(difference)} points ${difference > 0 ? 'ahead' : 'behind'}`;
  return [
    `${open}: it is ${standing} ${evidence}.`,
    missing > 0 &&
      `${holdsZero(interval) ? 'With' : 'But with'} ${absent}, the interval could reach from ${span(widest)}.`,
    needed && `About ${needed.tasks} tasks would show a true difference of ${points(needed.difference)} points.`,
    !needed && rulesOut(widest, USUAL_TARGET) && `A difference of ${points(USUAL_TARGET)} points is ruled out.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Why an arm is not ranked. */
export function unrankedInWords(name: string, { graded_trials, total_trials }: GradedShare): string {
  const graded = graded_trials === 0 ? 'none' : `only ${graded_trials}`;
  return `${name} is not ranked: ${graded} of its ${counted(total_trials, 'trial')} ${graded_trials > 1 ? 'were' : 'was'} graded.`;
}
