import { counted, percent } from '@bench/core/figures';
import { code } from '@bench/core/records';
import { markdownTable } from 'markdown-table';
import { costResult, type GatedComparison, passRateResult } from '../gate/gate.js';
import { answersOf, caveatsOf } from '../gate/words.js';
import { cell } from './markdown.js';
import { SCRIPTED } from './task-results.js';

/** For all comparisons together, so that they fit a comment on a pull request beside a run's report. */
const TASKS_SHOWN = 60;

/** @param notes sentences about all of them, already marked up */
export function renderComparisons(comparisons: readonly GatedComparison[], notes: readonly string[] = []): string {
  const sections = comparisons.flatMap((one) => sectionOf(one, Math.ceil(TASKS_SHOWN / comparisons.length)));
  return [...sections, ...notes].join('\n\n');
}

function sectionOf(comparison: GatedComparison, room: number): string[] {
  const { a, b, tasks, mock } = comparison;
  const arms = Object.entries({ A: a, B: b }).map(([side, { label, pass_rate, interval }]) => [
    `${side}: ${cell(label)}`,
    pass_rate === null ? '-' : percent(pass_rate),
    interval?.map(percent).join(' – ') ?? '-',
  ]);
  const moved = tasks
    .filter(({ difference }) => difference !== 0)
    .sort((one, other) => one.difference - other.difference);
  const rows = moved
    .slice(0, room)
    .map(({ id, a, b, flip }) => [cell(id), `${a.passed}/${a.graded}`, `${b.passed}/${b.graded}`, flip ?? '']);
  const damage = [...a.damaged, ...b.damaged].map(({ problem }) => `Counted as a missing trial: ${code(problem)}`);
  return [
    `## bench: ${headlineOf(comparison)}`,
    mock && `> **${SCRIPTED}**`,
    ...answersOf(comparison, code).map(({ question, answer }) => `**${question}** ${answer}`),
    markdownTable([['', 'pass rate', '95% interval'], ...arms]),
    rows.length > 0 && markdownTable([['task', 'A', 'B', ''], ...rows]),
    moved.length > room && `And ${counted(moved.length - room, 'more task')}, which the JSON lists.`,
    [...caveatsOf(comparison, code), ...damage.slice(0, room)].map((caveat) => `- ${caveat}`).join('\n'),
  ].flatMap((block) => block || []);
}

function headlineOf(comparison: GatedComparison): string {
  const arm = code(comparison.b.arm);
  const [passes, cost] = [passRateResult(comparison), costResult(comparison)];
  if (passes === 'failed') return `${arm} got worse`;
  if (cost === 'failed') return `${arm} costs too much more`;
  if (passes === 'unknown' || cost === 'unknown') return `a regression of ${arm} cannot be ruled out`;
  return comparison.these_tasks.verdict === 'better' ? `${arm} got better` : `no regression of ${arm} was found`;
}
