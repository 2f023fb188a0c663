import { counted, dollars, percent, someOf } from '@bench/core/figures';
import { type Halt, replayNotice, STANDINGS } from '@bench/core/records';
import {
  type ArmSummary,
  noticesOf,
  type Spend,
  type Summary,
  type TaskSummary,
  twinInWords,
  unrankedInWords,
} from '@bench/report';
import { quote } from 'shlex';
import { oneLine, shortPath, table, tokenCount } from '../terminal/format.js';
import { type Colors, paragraphs } from '../terminal/output.js';
import { rateCell, spendCell } from './cells.js';
import { damageNotice } from './damage.js';
import { effectsView } from './effects.js';
import { paintOutcome } from './outcome.js';
import { SCRIPTED_NOTICE } from './plan.js';
import { receivedView } from './received.js';

const TASKS_SHOWN = 25;

/** The closing report. The figures come last, so that they are what stays on the screen. */
export function summaryView(summary: Summary, failures: readonly string[], colors: Colors): string[] {
  return paragraphs(
    failures,
    taskGrid(summary, colors),
    receivedView(summary.arms, colors),
    armTable(summary, colors),
    effectsView(summary, colors),
    noticesOf(summary).map((notice) => oneLine(notice)),
    [...notes(summary).map(colors.yellow), `Results: ${shortPath(summary.run_dir)}`],
  );
}

export function resumeHint(runDir: string): string {
  return `To finish the run: bench run --resume ${quote(shortPath(runDir))}`;
}

export function haltNotice({ message }: Halt): string {
  return `The run was halted: ${oneLine(message)}`;
}

function taskGrid({ arms }: Summary, colors: Colors): string[] {
  const rows = (arms[0]?.tasks ?? []).map(({ id }, index) => ({
    id,
    cells: arms.flatMap((arm) => arm.tasks[index] ?? []),
  }));
  const troubled = rows.filter(({ cells }) =>
    cells.some((task) => task.verdict === 'failed' || task.missing > 0 || remarksOn(task).length > 0),
  );
  const shown = rows.length > TASKS_SHOWN ? troubled.slice(0, TASKS_SHOWN) : rows;
  if (shown.length === 0) return [];
  const hidden = rows.length - shown.length;
  return [
    ...table([
      ['task', ...arms.map((arm) => arm.id)].map(colors.dim),
      ...shown.map(({ id, cells }) => [id, ...cells.map((task) => taskCell(task, colors))]),
    ]),
    ...(hidden > 0 ? [colors.dim(`and ${counted(hidden, 'more task')} in summary.json`)] : []),
  ];
}

function remarksOn({ counts }: TaskSummary) {
  return (['healed', 'contaminated', 'invalid', 'error'] as const).filter((standing) => counts[standing] > 0);
}

function taskCell(task: TaskSummary, colors: Colors): string {
  const { verdict, provisional, counts, graded } = task;
  const tally = `${provisional ? '?' : verdict === 'passed' ? '✓' : '✗'} ${counts.passed}/${graded}`;
  const unfinished = task.missing - counts.error;
  const parts = [
    ...(verdict ? [provisional ? colors.yellow(tally) : paintOutcome(verdict, colors, tally)] : []),
    ...(verdict && unfinished > 0 ? [colors.dim(`${unfinished} missing`)] : []),
    ...remarksOn(task).map((standing) =>
      paintOutcome(
        standing,
        colors,
        standing === 'error' ? counted(counts.error, 'error') : `${counts[standing]} ${standing}`,
      ),
    ),
  ];
  return parts.join(', ') || colors.dim('-');
}

function armTable({ arms }: Summary, colors: Colors): string[] {
  const outcomes = STANDINGS.filter(
    (outcome) => outcome === 'passed' || outcome === 'failed' || arms.some((arm) => arm.counts[outcome] > 0),
  );
  const spend = (amount: Spend, format: (amount: number) => string): string => spendCell(amount, format, colors);
  const rate = (value: number | null): string => (value === null ? colors.dim('-') : percent(value));
  const broken = arms.some(({ counts }) => counts.error + counts.cancelled > 0);
  const priced = arms.some((arm) => typeof arm.per_solved_task?.cost_usd.at_least === 'number');
  const extras = (['judging', 'user', 'healing'] as const).filter((extra) => arms.some((arm) => arm[extra]));
  const rowOf = (arm: ArmSummary): string[] => [
    colors.bold(arm.id),
    rateCell(arm, colors),
    arm.interval ? arm.interval.map(percent).join(' – ') : colors.dim('-'),
    ...(broken ? [rate(arm.pass_rate_if_errors_failed)] : []),
    ...outcomes.map((outcome) =>
      arm.counts[outcome] > 0 ? paintOutcome(outcome, colors, String(arm.counts[outcome])) : colors.dim('0'),
    ),
    spend(arm.tokens, tokenCount),
    spend(arm.cost_usd, dollars),
    ...(priced ? [arm.per_solved_task ? spend(arm.per_solved_task.cost_usd, dollars) : colors.dim('-')] : []),
    ...extras.map((extra) => (arm[extra] ? spend(arm[extra].cost_usd, dollars) : colors.dim('-'))),
  ];
  const header = [
    'arm',
    'pass rate',
    '95% interval',
    ...(broken ? ['if errors failed'] : []),
    ...outcomes,
    'tokens',
    'cost',
    ...(priced ? ['per solved'] : []),
    ...extras,
  ].map(colors.dim);
  return table([header, ...arms.map(rowOf)], { right: (column) => column > 0 });
}

function notes({ arms, damaged, mock, replay_of, halted, interrupted, run_dir }: Summary): string[] {
  const total = (figure: (arm: ArmSummary) => number) => arms.reduce((sum, arm) => sum + figure(arm), 0);
  const errors = total((arm) => arm.counts.error);
  const unfinished = total((arm) => arm.counts.cancelled + arm.not_run) - damaged.length;
  const contaminated = total((arm) => arm.counts.contaminated);
  const invalid = total((arm) => arm.counts.invalid);
  const unauditable = total((arm) => arm.validity.unauditable);
  const audited = total((arm) => arm.audited);
  const byArm = (figure: (arm: ArmSummary) => number): string => {
    const counts = arms.filter(figure).map((arm) => `${arm.id} ${figure(arm)}`);
    return arms.length > 1 ? ` (${someOf(counts, 8)})` : '';
  };
  const attempts = total((arm) => arm.earlier_attempts);
  const rerun = total((arm) => arm.rerun_trials);
  const mixed = arms.flatMap((arm) => arm.tasks.filter((task) => task.mixed).map((task) => `${task.id}/${arm.id}`));
  const healed = total((arm) => arm.counts.healed);
  const hops = total((arm) => arm.healing?.hops ?? 0);
  const snapshots = (status: keyof TaskSummary['snapshots'], say: (tasks: string) => string): string[] => {
    const ids = new Set(arms.flatMap((arm) => arm.tasks.filter((task) => task.snapshots[status]).map(({ id }) => id)));
    return ids.size > 0 ? [say(someOf([...ids]))] : [];
  };
  return [
    ...(hops > 0
      ? [
          `Healing took ${counted(hops, 'hop')} and healed ${counted(healed, 'trial')}. The pass rates count first attempts alone.`,
        ]
      : []),
    ...snapshots('saved', (tasks) => `Saved a first snapshot baseline for ${tasks}. Review it and commit it.`),
    ...snapshots('regressed', (tasks) => `The snapshot regressed for ${tasks}. To accept that: bench snapshot update`),
    ...snapshots('missing', (tasks) => `No snapshot baseline for ${tasks}. Run outside CI, and commit the one saved.`),
    ...(errors > 0 ? [`Left out of the pass rates: ${counted(errors, 'trial')} that ended in an error.`] : []),
    ...(invalid > 0 ? [`Left out of the pass rates: ${counted(invalid, 'trial')} that an audit found invalid.`] : []),
    ...(contaminated > 0
      ? [`Counted as not passed: ${counted(contaminated, 'trial')} that passed but read forbidden files.`]
      : []),
    ...(unauditable > 0
      ? [
          `Unauditable, and counted as graded: ${counted(unauditable, 'trial')}${byArm((arm) => arm.validity.unauditable)}.`,
        ]
      : []),
    ...(audited > 0 ? [`Counted by a manual audit: ${counted(audited, 'trial')}${byArm((arm) => arm.audited)}.`] : []),
    ...(contaminated + unauditable > 0 ? [`To see which need a look: bench audit ${quote(shortPath(run_dir))}`] : []),
    ...(rerun > 0
      ? [
          `Run again: ${counted(rerun, 'trial')}${byArm((arm) => arm.rerun_trials)}. Tokens and cost include ${counted(attempts, 'earlier attempt')}, kept in attempts/.`,
        ]
      : []),
    ...arms.flatMap(({ id, same_first_request_as: twin }) => (twin ? twinInWords(id, twin) : [])),
    ...(mixed.length > 0 ? [`Not all trials were graded by the same evaluators: ${someOf(mixed)}.`] : []),
    ...(unfinished > 0 ? [`${interrupted ? 'Interrupted: ' : ''}${counted(unfinished, 'trial')} did not finish.`] : []),
    ...damaged.map(damageNotice),
    ...(total((arm) => arm.graded_trials) === 0
      ? ['No trial was graded, so there is no verdict.']
      : arms.filter(({ ranked }) => !ranked).map((arm) => unrankedInWords(arm.id, arm))),
    ...(halted?.reason === 'grader_failed'
      ? [`To grade the finished work: bench regrade ${quote(shortPath(run_dir))}`]
      : []),
    ...(unfinished + (replay_of || halted?.reason === 'grader_failed' ? 0 : errors) + damaged.length > 0
      ? [resumeHint(run_dir)]
      : []),
    ...(replay_of ? [replayNotice(replay_of)] : []),
    ...(mock ? [SCRIPTED_NOTICE] : []),
  ];
}
