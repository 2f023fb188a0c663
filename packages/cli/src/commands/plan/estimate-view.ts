import { counted, dollars, duration, someOf } from '@bench/core/figures';
import type { Range } from '@bench/report';
import { quote } from 'shlex';
import { oneLine, table } from '../../terminal/format.js';
import type { Colors } from '../../terminal/output.js';
import type { Estimate } from './estimate.js';

const PILOT_TASKS = 3;

const rounded = (ms: number): string =>
  duration(ms < 90_000 ? Math.ceil(ms / 1000) * 1000 : Math.round(ms / 60_000) * 60_000);

function rangeInWords(range: Range | null, format: (value: number) => string): string {
  return range ? `about ${format(range.expected)}, likely ${format(range.low)} to ${format(range.high)}` : 'unknown';
}

export function estimateView(estimate: Estimate, tasks: string[], { bold, dim, yellow }: Colors): string[] {
  const { cost_usd, duration_ms, at_once, arms, ceiling, smallest_difference } = estimate;
  const most =
    ceiling.cost_usd === null ? 'no limit on cost (set limits.max_usd or --budget-usd)' : dollars(ceiling.cost_usd);
  const gap = (share: number | null): string =>
    share === null ? 'no gap can show' : `${Math.ceil(100 * share)} points`;
  const rows = [
    ['cost', rangeInWords(cost_usd, dollars)],
    ...(arms.length > 1 ? arms.map((arm) => [`  ${oneLine(arm.id)}`, dim(rangeInWords(arm.cost_usd, dollars))]) : []),
    ['time', `${rangeInWords(duration_ms, rounded)}${duration_ms ? `, at ${at_once} at a time` : ''}`],
    ['ceiling', `${most}, and ${rounded(ceiling.duration_ms)}`],
    [
      'smallest difference',
      `${gap(smallest_difference.these_tasks)} on these tasks, and ${gap(smallest_difference.further_tasks)} on others`,
    ],
  ];
  return [
    bold('Estimate'),
    ...table(rows, { indent: 2 }),
    ...notesOn(estimate, tasks).map((note) => yellow(oneLine(note))),
  ];
}

function notesOn({ arms }: Estimate, tasks: string[]): string[] {
  const named = (some: typeof arms): string => someOf(some.map(({ id }) => id));
  const untried = arms.filter((arm) => arm.tasks.unknown > 0);
  const unpriced = arms.filter((arm) => !arm.cost_usd && arm.tasks.unknown === 0);
  const guessed = arms
    .filter((arm) => arm.tasks.others > 0)
    .map((arm) => `${counted(arm.tasks.others, 'task')} of ${arm.id}`);
  // Spread over the list, since tasks that are listed together tend to be alike.
  const sample = new Set(
    Array.from({ length: PILOT_TASKS }, (_, index) => tasks[Math.floor((index * tasks.length) / PILOT_TASKS)] ?? ''),
  );
  const pilot = [...sample].map((id) => `--task ${quote(id)}`).join(' ');
  return [
    untried.length > 0 &&
      `No earlier trial tells what ${named(untried)} would take. For a small pilot, run with: ${pilot} --trials 1`,
    unpriced.length > 0 && `The earlier trials of ${named(unpriced)} reported no cost.`,
    guessed.length > 0 && `Judged by the arm's other tasks, for want of earlier trials: ${someOf(guessed)}.`,
  ].flatMap((note) => note || []);
}
