import { counted, dollars, duration, percent, someOf } from '@bench/core/figures';
import { nameParts } from '@bench/core/records';
import type { ComparedArm, ComparedTask, Comparison, UnitSpend } from '@bench/report';
import { oneLine, table, tokenCount } from '../../terminal/format.js';
import { type Colors, paragraphs } from '../../terminal/output.js';
import { rateCell, spendCell } from '../../views/cells.js';
import { damageNotice } from '../../views/damage.js';
import { SCRIPTED_NOTICE } from '../../views/plan.js';

const FLIPS_SHOWN = 25;

/** The verdict comes last, so that it is what stays on the screen. */
export function comparisonView(comparison: Comparison, colors: Colors): string[] {
  const paint = { better: colors.green, worse: colors.red, undecided: String, incomparable: colors.yellow };
  return paragraphs(flips(comparison, colors), figures(comparison, colors), notes(comparison).map(colors.yellow), [
    colors.bold(paint[comparison.verdict](oneLine(comparison.conclusion))),
  ]);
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
      ...Object.entries(measures).flatMap(([name, cell]) => [
        row(`${name} per trial`, ({ per_trial }) => per_trial && cell(per_trial)),
        row(`${name} per solved task`, ({ per_solved_task }) => per_solved_task && cell(per_solved_task)),
      ]),
    ],
    { right: (column) => column > 0 },
  );
}

function notes({ a, b, tasks, mock }: Comparison): string[] {
  const changed = tasks.flatMap(({ id, changed }) => (changed.length > 0 ? [`${id} (${nameParts(changed)})`] : []));
  const notesOn = (
    side: string,
    { unshared_tasks, ungraded_trials, rerun_trials, damaged, running }: ComparedArm,
  ): string[] => [
    ...(running ? [`${side} is still running.`] : []),
    ...(unshared_tasks.length > 0 ? [`Left out, as graded only in ${side}: ${someOf(unshared_tasks)}.`] : []),
    ...(ungraded_trials > 0
      ? [
          `Left out of ${side}: ${counted(ungraded_trials, 'trial')} that broke, ${running ? 'are running or waiting,' : 'did not finish'} or proved invalid.`,
        ]
      : []),
    ...damaged.map(damageNotice),
    ...(rerun_trials > 0 ? [`Run again in ${side}: ${counted(rerun_trials, 'trial')}.`] : []),
  ];
  return [
    ...notesOn('A', a),
    ...notesOn('B', b),
    ...(changed.length > 0
      ? [
          `${counted(changed.length, 'task')} changed between the runs, which may explain a difference: ${someOf(changed)}.`,
        ]
      : []),
    ...(mock ? [SCRIPTED_NOTICE] : []),
  ].map((note) => oneLine(note));
}
