import { dollars, percent } from '@bench/core/figures';
import { block, code, replayNotice, STANDINGS } from '@bench/core/records';
import { markdownTable } from 'markdown-table';
import { effectTable } from '../effect-table.js';
import { noticesOf } from '../notices.js';
import { receivedTable, twinInWords } from '../received.js';
import type { Spend } from '../spending.js';
import { sum } from '../statistics/pass-rate.js';
import type { ArmSummary } from '../summary.js';
import { unrankedInWords } from '../verdict.js';
import type { ReportedRun } from './reported-run.js';
import { SCRIPTED, type TaskResult, taskResultsOf } from './task-results.js';

/** Characters for all runs' failed tasks. It leaves room for the tables in a GitHub comment, which holds 65,536. */
const FAILURES_LENGTH = 40_000;

export function render(runs: readonly ReportedRun[]): string {
  return runs.flatMap((run) => sectionOf(run, FAILURES_LENGTH / runs.length)).join('\n\n');
}

function sectionOf(run: ReportedRun, room: number): string[] {
  const results = taskResultsOf(run);
  const errors = results.filter(({ status }) => status === 'error');
  const failures = results.filter(({ status }) => status === 'failed');
  const running = results.filter(({ status }) => status === 'running');
  const verdict = [
    `${results.filter(({ status }) => status === 'passed').length} passed`,
    `${failures.length} failed`,
    ...(errors.length > 0 ? [`${errors.length} not measured in full`] : []),
    ...(running.length > 0 ? [`${running.length} still running`] : []),
  ].join(', ');
  const suites = [...new Set(results.flatMap(({ task }) => task.suite ?? []))];
  const about = [
    `${run.run_ids.length > 1 ? 'Runs' : 'Run'} ${run.run_ids.map(code).join(', ')}`,
    ...(run.experiment ? [`experiment ${code(run.experiment)}`] : []),
    ...(suites.length > 0 ? [`suites ${code(suites.join(', '))}`] : []),
    `trials of each task under each arm: ${run.planned_trials}`,
  ];
  return [
    `## bench: ${run.running || run.arms.some((arm) => arm.graded_trials > 0) ? verdict : 'no trial was graded'}`,
    ...(run.replay_of ? [`> **${replayNotice(run.replay_of.replace(/[^\w-]/g, ''))}**`] : []),
    ...(run.mock ? [`> **${SCRIPTED}**`] : []),
    ...(run.running ? ['> **The run is still running.**'] : []),
    ...(run.interrupted ? ['> **The run was interrupted.**'] : []),
    ...(run.halted ? [`> **The run was halted:** ${code(run.halted.message)}`] : []),
    ...noticesOf(run, code).map((notice) => `> ${notice}`),
    `${about.join('; ')}. The heading counts each task once for each arm, and the table counts trials.`,
    armTable(run.arms),
    ...run.arms.filter(({ ranked }) => !ranked).map((arm) => unrankedInWords(code(arm.id), arm)),
    ...effectSection(run),
    ...receivedSection(run.arms),
    ...notesOn(run),
    ...failureSection([...errors, ...failures], room),
  ];
}

function armTable(arms: readonly ArmSummary[]): string {
  const standings = STANDINGS.filter(
    (standing) => standing === 'passed' || standing === 'failed' || arms.some((arm) => arm.counts[standing] > 0),
  );
  const extras = (['judging', 'user', 'healing'] as const).filter((extra) => arms.some((arm) => arm[extra]));
  const header = ['arm', 'pass rate', '95% interval', ...standings, 'cost', ...extras];
  const rows = arms.map((arm) => [
    cell(arm.id),
    rate(arm),
    arm.interval?.map(percent).join(' – ') ?? '-',
    ...standings.map((standing) => String(arm.counts[standing])),
    cost(arm.cost_usd),
    ...extras.map((extra) => (arm[extra] ? cost(arm[extra].cost_usd) : '-')),
  ]);
  return markdownTable([header, ...rows], { align: header.map((_, column) => (column > 0 ? 'r' : 'l')) });
}

function effectSection({ effects }: ReportedRun): string[] {
  if (effects.length === 0) return [];
  const { head, rows, note } = effectTable(effects);
  const lines = rows.map(({ factor, a, b, cells }) => [cell(factor), `${cell(a)} → ${cell(b)}`, ...cells]);
  return [markdownTable([['factor', 'change', ...head], ...lines]), note];
}

function receivedSection(arms: readonly ArmSummary[]): string[] {
  const { rows, left_out } = receivedTable(arms);
  const header = ['given to the model', ...arms.map(({ id }) => cell(id))];
  return [
    ...(rows.length > 0
      ? [markdownTable([header, ...rows.map(({ kind, name, cells }) => [`${kind} ${cell(name)}`, ...cells])])]
      : []),
    ...(left_out > 0 ? [`And ${left_out} more, in the JSON report.`] : []),
    ...arms.flatMap(({ id, same_first_request_as: twin }) => (twin ? twinInWords(code(id), code(twin)) : [])),
  ];
}

export function cell(text: string): string {
  return code(text).replaceAll('|', '\\|');
}

function rate({ pass_rate, ranked }: ArmSummary): string {
  if (pass_rate === null) return '-';
  return ranked ? `**${percent(pass_rate)}**` : `${percent(pass_rate)} (not ranked)`;
}

function cost({ total, at_least }: Spend): string {
  if (total !== null) return dollars(total);
  return at_least === null ? 'unknown' : `≥ ${dollars(at_least)}`;
}

function notesOn({ arms, damaged, running }: ReportedRun): string[] {
  const note = (label: string, figure: (arm: ArmSummary) => number): string[] => {
    const total = sum(arms.map(figure));
    return total > 0 ? [`- ${label}: ${total}`] : [];
  };
  const damagedIn = ({ id }: ArmSummary): number => damaged.filter(({ arm }) => arm === id).length;
  const notes = [
    ...note('Errors, invalid and cancelled trials, left out of the rates', ({ counts }) =>
      sum([counts.error, counts.invalid, counts.cancelled]),
    ),
    ...note('Trials that are running', (arm) => arm.running),
    ...note(
      `Trials that ${running ? 'are waiting' : 'did not run'}`,
      (arm) => arm.not_run - arm.running - damagedIn(arm),
    ),
    ...note('Trials with a damaged result, counted as missing', damagedIn),
    ...note('Trials that were run again', (arm) => arm.rerun_trials),
    ...note(
      'Healed and contaminated trials, counted as not passed',
      ({ counts }) => counts.healed + counts.contaminated,
    ),
    ...note('Unauditable trials, counted as graded', (arm) => arm.validity.unauditable),
    ...note('Trials counted by a manual audit', (arm) => arm.audited),
    ...note('Snapshot regressions', (arm) => arm.snapshots.regressed),
  ];
  return notes.length > 0 ? [notes.join('\n')] : [];
}

/** Lists the tasks that did not pass. `room` is spent on naming them first, and what is left on their details. */
function failureSection(results: readonly TaskResult[], room: number): string[] {
  if (results.length === 0) return [];
  let left = room;
  const fits = (text: string): boolean => {
    left -= text.length + 2;
    return left >= 0;
  };
  const named = results.map(entryOf).filter(({ line }) => fits(line));
  const shown = named.flatMap(({ line, details }) => (details && fits(details) ? [line, details] : [line]));
  const unnamed = results.length - named.length;
  const cut = `To keep this short, ${unnamed > 0 ? `${unnamed} more and all` : 'some'} details are left out.`;
  return ['### What did not pass', ...shown, ...(left < 0 ? [`${cut} The other formats have them.`] : [])];
}

function entryOf({ arm, task, trials, damaged, status, tally }: TaskResult): { line: string; details: string } {
  const unpassed = trials.filter((trial) => trial.counts_as !== 'passed');
  const trial = unpassed.find(({ counts_as }) => counts_as === 'error') ?? unpassed[0];
  const reason = trial?.reason ? ` Trial ${trial.trial}: ${code(trial.reason)}` : '';
  const unreadable = damaged.map(({ problem }) => ` ${code(problem)}`).join('');
  return {
    line: `**${status === 'error' ? 'Error' : 'Failed'}** ${code(task.id)} under ${code(arm)}: ${tally}.${reason}${unreadable}`,
    details:
      trial && !trial.reason.includes(trial.details)
        ? `<details><summary>Details</summary>\n\n${block(trial.details, "the trial's result.json")}\n\n</details>`
        : '',
  };
}
