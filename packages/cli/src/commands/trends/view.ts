import { counted, percent } from '@bench/core/figures';
import { changeInWords, unrankedInWords } from '@bench/report';
import { type ArmTrend, type HistoryChange, TREND_DAYS, type TrendQuery } from '@bench/report/history';
import { oneLine, table } from '../../terminal/format.js';
import { type Colors, paragraphs } from '../../terminal/output.js';
import { rateCell } from '../../views/cells.js';

const BARS = '▁▂▃▄▅▆▇█';
const RUNS_DRAWN = 20;
const TASKS_LISTED = 20;

export function trendsView(
  arms: readonly ArmTrend[],
  changes: readonly HistoryChange[],
  query: TrendQuery,
  colors: Colors,
): string[] {
  const { bold, dim, yellow } = colors;
  const filters = [...query.suites.map((name) => `suite ${name}`), ...query.tasks.map((id) => `task ${id}`)];
  const scope = `the last ${TREND_DAYS} days${filters.length > 0 ? ` (${oneLine(filters.join(', '))})` : ''}`;
  if (arms.length === 0) {
    return [query.mock ? `No scripted run in ${scope}.` : `No real run in ${scope}. --mock shows scripted ones.`];
  }
  const header = ['arm', 'pass rate', '95% interval', 'tasks', 'graded', 'regressions', 'score by run'].map(dim);
  const rows = arms.map((arm) => [
    bold(oneLine(arm.id)),
    rateCell(arm, colors),
    arm.interval ? arm.interval.map(percent).join(' – ') : dim('-'),
    String(arm.tasks.length),
    String(arm.graded_trials),
    arm.graded_trials > 0 ? String(arm.regression_count) : dim('-'),
    scoreTrend(arm) ?? dim('-'),
  ]);
  return paragraphs(
    [
      bold(`Trends over ${scope}`),
      ...(query.mock ? [yellow('Scripted runs: these figures say nothing of a model.')] : []),
    ],
    table([header, ...rows], { right: (column) => column > 0 && column < header.length - 1 }),
    arms.filter(({ ranked }) => !ranked).map((arm) => yellow(unrankedInWords(oneLine(arm.id), arm))),
    regressedTasks(arms, colors),
    changeList(changes, colors),
  );
}

function changeList(changes: readonly HistoryChange[], { bold, dim }: Colors): string[] {
  if (changes.length === 0) return [];
  const rows = changes
    .slice(-TASKS_LISTED)
    .map((change) => [dim(change.time.slice(0, 10)), oneLine(change.arm), oneLine(changeInWords(change))]);
  const rest = changes.length - rows.length;
  return [
    bold('Changed, so the figures mix before and after'),
    ...(rest > 0 ? [dim(`  ${rest} earlier; --json has all`)] : []),
    ...table(rows, { indent: 2 }),
  ];
}

/** The bars span 0 to 1, so that a small change looks small. */
function scoreTrend({ scores }: ArmTrend): string | undefined {
  const drawn = scores.slice(-RUNS_DRAWN).map(({ score }) => score);
  if (drawn.length === 0) return undefined;
  const bars = drawn.map((score) => BARS[Math.round(score * (BARS.length - 1))]).join('');
  const ends = drawn.filter((_, index) => index === 0 || index === drawn.length - 1).map((score) => score.toFixed(2));
  const rest = scores.length > drawn.length ? ` (last ${drawn.length} of ${scores.length})` : '';
  return `${bars} ${ends.join(' → ')}${rest}`;
}

function regressedTasks(arms: readonly ArmTrend[], { bold, dim }: Colors): string[] {
  const tasks = arms
    .flatMap((arm) => arm.tasks.map((task) => ({ ...task, arm: arm.id })))
    .filter((task) => task.regression_count > 0)
    .sort((a, b) => b.regression_count - a.regression_count);
  if (tasks.length === 0) return [];
  const rows = tasks
    .slice(0, TASKS_LISTED)
    .map((task) => [
      oneLine(`${task.id}/${task.arm}`),
      counted(task.regression_count, 'regression'),
      dim(`${task.passed} of ${counted(task.graded, 'trial')} passed`),
    ]);
  const rest = tasks.length - rows.length;
  return [
    bold('Regressed'),
    ...table(rows, { indent: 2 }),
    ...(rest > 0 ? [dim(`  and ${rest} more; --json has all`)] : []),
  ];
}
