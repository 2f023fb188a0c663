import { counted, dollars, duration, progressInWords } from '@bench/core/figures';
import {
  type HopKind,
  judged,
  type RecordedEvent,
  type RunRecord,
  readJudged,
  replayNotice,
  STANDINGS,
  type Standing,
  standingOf,
  type TrialResult,
} from '@bench/core/records';
import { timeLeft } from '@bench/report';
import { labelOf, type PlannedTrial, type RunObserver } from '@bench/runner';
import stringWidth from 'fast-string-width';
import { oneLine, shortPath } from '../../terminal/format.js';
import type { LiveArea } from '../../terminal/live-area.js';
import { stderr, warn } from '../../terminal/output.js';
import { paintOutcome, reasonOf } from '../../views/outcome.js';
import { planHeadline, SCRIPTED_NOTICE } from '../../views/plan.js';

const BAR_WIDTH = 24;
const OUTCOME_WIDTH = 'contaminated'.length;
const RUNNING_SHOWN = 8;
const PIPED_PROGRESS_MS = 30_000;
const { colors } = stderr;

/**
 * A line on stderr for each finished trial. A live area shows what the running ones are doing, and without one a line of
 * progress comes now and then.
 */
export class Progress implements RunObserver {
  private readonly running = new Map<PlannedTrial, { since: number; activity: string }>();
  private readonly counts = new Map<Standing, number>();
  private readonly since = performance.now();
  private finished = 0;
  /** The finished trials that were there at the start, and how many of those are reused. */
  private kept = 0;
  private reused = 0;
  private total = 0;
  private timer: NodeJS.Timeout | undefined;
  private labelWidth = 0;

  constructor(private readonly live?: LiveArea) {}

  warning(message: string): void {
    this.live?.erase();
    warn(message);
  }

  trialKept(result: TrialResult, trialDir: string): void {
    const outcome = standingOf(readJudged(trialDir, result));
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
    this.finished++;
    this.kept++;
    if (result.reused) this.reused++;
  }

  runStarted(run: RunRecord, runDir: string): void {
    const longest = (items: { id: string }[]) => items.reduce((width, { id }) => Math.max(width, id.length), 0);
    this.total = run.tasks.length * run.arms.length * run.trials;
    this.labelWidth = longest(run.tasks) + longest(run.arms) + `//${run.trials}`.length;
    const notice = run.mock ? [colors.yellow(SCRIPTED_NOTICE)] : [];
    if (run.replay_of) notice.push(colors.yellow(replayNotice(run.replay_of)));
    if (this.reused > 0) notice.push(`Reusing ${counted(this.reused, 'trial')} of earlier runs.`);
    if (run.resumed_at.length > 0) notice.push(`Resuming: ${this.finished} done, ${this.total - this.finished} to go.`);
    this.print([colors.bold(planHeadline(run)), ...notice, colors.dim(`Writing to ${shortPath(runDir)}`), '']);
    if (this.live) this.live.show(() => this.status());
    else
      this.timer = setInterval(() => this.print([`Progress: ${this.inWords().join(', ')}`]), PIPED_PROGRESS_MS).unref();
  }

  trialStarted(trial: PlannedTrial): void {
    this.running.set(trial, { since: performance.now(), activity: '' });
  }

  trialAbandoned(trial: PlannedTrial, reason?: string): void {
    this.running.delete(trial);
    if (reason) this.printUnfinished('requeued', labelOf(trial), reason);
  }

  trialEvent(trial: PlannedTrial, event: RecordedEvent): void {
    const state = this.running.get(trial);
    if (!this.live || !state) return;
    if (event.type === 'tool_start') state.activity = `${event.name} ${event.title}`;
    if (event.type === 'text') state.activity = event.text.slice(0, 200);
  }

  trialHealing(trial: PlannedTrial, hop: number, kind: HopKind): void {
    const state = this.running.get(trial);
    if (state) state.activity = `healing, hop ${hop}: ${kind}`;
  }

  trialRetrying(trial: PlannedTrial, result: TrialResult, delayMs: number): void {
    this.printUnfinished('retrying', `${labelOf(trial)} in ${duration(delayMs)}`, reasonOf(result));
  }

  trialFinished(trial: PlannedTrial, result: TrialResult): void {
    const { metrics, policy, snapshot, judging } = result;
    const outcome = standingOf(judged(result, null));
    const doubt = outcome === 'passed' && policy.validity === 'unauditable' ? 'unauditable' : '';
    this.running.delete(trial);
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
    const position = `[${String(++this.finished).padStart(String(this.total).length)}/${this.total}]`;
    const cells = [
      colors.dim(position),
      paintOutcome(outcome, colors, outcome.padEnd(OUTCOME_WIDTH)),
      labelOf(trial).padEnd(this.labelWidth),
      colors.dim(duration(metrics.duration_ms).padStart(7)),
    ];
    const remarks = [
      reasonOf(result) || doubt,
      snapshot?.status === 'saved' && 'saved a snapshot baseline',
      judging?.cost_usd && `judge ${dollars(judging.cost_usd)}`,
    ];
    this.print([this.endWith(cells.join(' '), remarks.filter(Boolean).join('; '))]);
  }

  runDecided(tasks: number): void {
    this.print([colors.bold(`Decided after ${counted(tasks, 'task')}. Running trials finish, and no other starts.`)]);
  }

  interrupted(): void {
    this.print([colors.yellow('Interrupted: stopping the running trials. Finished ones are kept.')]);
  }

  close(): void {
    clearInterval(this.timer);
    this.live?.close();
  }

  private print(lines: string[]): void {
    this.live?.erase();
    stderr.print(lines);
  }

  /** Prints a line about a trial that has not finished. */
  private printUnfinished(state: string, subject: string, remark: string): void {
    const indent = ' '.repeat(`[${this.total}/${this.total}]`.length);
    this.print([this.endWith([indent, colors.yellow(state.padEnd(OUTCOME_WIDTH)), subject].join(' '), remark)]);
  }

  /** On a terminal the remark is cut to fit, since the closing report has it in full. */
  private endWith(start: string, remark: string): string {
    const room = this.live ? this.live.columns - stringWidth(start) - 3 : undefined;
    return remark === '' || (room !== undefined && room < 10)
      ? start
      : `${start}  ${colors.dim(oneLine(remark, room))}`;
  }

  private status(): string[] {
    const now = performance.now();
    const indent = ' '.repeat(`[${this.total}/${this.total}] `.length);
    const state = indent + colors.cyan('running'.padEnd(OUTCOME_WIDTH));
    const trials = [...this.running].slice(0, RUNNING_SHOWN).map(([trial, { since, activity }]) => {
      const label = labelOf(trial).padEnd(this.labelWidth);
      return this.endWith(`${state} ${label} ${duration(now - since).padStart(7)}`, activity);
    });
    const hidden = this.running.size - trials.length;
    const filled = Math.floor((BAR_WIDTH * this.finished) / this.total);
    const bar = colors.cyan('━'.repeat(filled)) + colors.dim('─'.repeat(BAR_WIDTH - filled));
    return [...trials, ...(hidden > 0 ? [colors.dim(`and ${hidden} more`)] : []), [bar, ...this.inWords()].join('  ')];
  }

  private inWords(): string[] {
    const { finished, total: planned } = this;
    const [running, elapsedMs] = [this.running.size, performance.now() - this.since];
    const left_ms = timeLeft({ elapsedMs, finished: finished - this.kept, running, unfinished: planned - finished });
    const tally = STANDINGS.filter((outcome) => this.counts.has(outcome)).map((outcome) =>
      paintOutcome(outcome, colors, `${this.counts.get(outcome)} ${outcome}`),
    );
    return [
      progressInWords({ finished, planned, running, left_ms }),
      ...tally,
      colors.dim(`${duration(elapsedMs)} so far`),
    ];
  }
}
