import { counted, dollars, duration, percent, someOf } from '@bench/core/figures';
import type { ComparedArm, ComparedTask, Comparison, UnitSpend } from '@bench/report';
import { answersOf, caveatsOf, type GatedComparison } from '@bench/report/gate';
import { oneLine, table, tokenCount } from '../terminal/format.js';
import { type Colors, paragraphs } from '../terminal/output.js';
import { rateCell, spendCell } from './cells.js';
import { damageNotice } from './damage.js';
import { SCRIPTED_NOTICE } from './plan.js';

const FLIPS_SHOWN = 25;

/** The answers come last, so that they are what stays on the screen. */
export function comparisonView(comparison: GatedComparison, colors: Colors): string[] {
  const { a, b, mock } = comparison;
  const paint = { good: colors.green, bad: colors.red, plain: String, unknown: colors.yellow };
  const notes = [
    ...caveatsOf(comparison),
    ...[...a.damaged, ...b.damaged].map(damageNotice),
    ...(mock ? [SCRIPTED_NOTICE] : []),
  ];
  return paragraphs(
    flips(comparison, colors),
    figures(comparison, colors),
    notes.map((note) => colors.yellow(oneLine(note))),
    ...answersOf(comparison).map(({ question, answer, tone }) => [colors.bold(question), paint[tone](oneLine(answer))]),
  );
}

/** @param name marks up an id */
export function baselineInWords(
  baseline: { name: string; uncovered: string[] },
  name: (id: string) => string = String,
): string {
  const lacking = someOf(
    baseline.uncovered.map((id) => name(id)),
    FLIPS_SHOWN,
  );
  return `The baseline is ${baseline.name}.${lacking && ` It has no graded trial of these, so they are not gated: ${lacking}.`}`;
}

function flips({ tasks }: Comparison, colors: Colors): string[] {
  const flipped = (['broken', 'fixed'] as const).flatMap((flip) => tasks.filter((task) => task.flip === flip));
  if (flipped.length === 0) return [];
  const rowOf = ({ id, a, b, flip }: ComparedTask): string[] => [
    oneLine(id),
    `${a.passed}/${a.graded}`,
    `${b.passed}/${b.graded}`,
    flip === 'fixed' ? colors.green('fixed') : colors.red('broken'),
  ];
  const hidden = flipped.length - FLIPS_SHOWN;
  return [
    ...table([['flipped task', 'A', 'B'].map(colors.dim), ...flipped.slice(0, FLIPS_SHOWN).map(rowOf)]),
    ...(hidden > 0 ? [colors.dim(`and ${counted(hidden, 'more task')}, which --json lists`)] : []),
  ];
}

function figures({ a, b }: Comparison, colors: Colors): string[] {
  const row = (name: string, cell: (arm: ComparedArm) => string | null): string[] => [
    colors.dim(name),
    ...[a, b].map((arm) => cell(arm) ?? colors.dim('-')),
  ];
  const measures: Record<string, (spend: UnitSpend) => string> = {
    cost: ({ cost_usd }) => spendCell(cost_usd, dollars, colors),
    tokens: ({ tokens }) => spendCell(tokens, (count) => tokenCount(Math.round(count)), colors),
    time: ({ duration_ms }) => duration(duration_ms),
  };
  return table(
    [
      ['', `A: ${oneLine(a.label)}`, `B: ${oneLine(b.label)}`].map(colors.bold),
      row('pass rate', (arm) => rateCell(arm, colors)),
      row('95% interval', ({ interval }) => interval?.map(percent).join(' – ') ?? null),
      // The history does not keep these.
      ...Object.entries(a.per_trial ? measures : {}).flatMap(([name, cell]) => [
        row(`${name} per trial`, ({ per_trial }) => per_trial && cell(per_trial)),
        row(`${name} per solved task`, ({ per_solved_task }) => per_solved_task && cell(per_solved_task)),
      ]),
    ],
    { right: (column) => column > 0 },
  );
}
