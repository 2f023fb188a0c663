import { counted, someOf } from '@bench/core/figures';
import {
  driftNotice,
  type Judged,
  judged,
  networkAdvice,
  type RecordedEvent,
  readJudged,
  type Standing,
  standingOf,
  type TrialResult,
} from '@bench/core/records';
import { preview } from '@bench/core/system';
import type { PlannedTrial, RunObserver } from '@bench/runner';
import { oneLine, printable, shortPath, table } from '../terminal/format.js';
import { type Colors, paragraphs } from '../terminal/output.js';
import { paintOutcome, reasonOf } from './outcome.js';

const CAUSES_PER_ARM = 10;
const TASKS_PER_CAUSE = 8;
const DIFF_LINES = 20;
const DIFF_WIDTH = 160;

/** Trials of one arm that did not pass for the same reason. */
interface Cause {
  outcome: Standing;
  reason: string;
  refusedTools: string[];
  advice: string | undefined;
  trials: number;
  /** The first few tasks, each with the evidence of its earliest trial. */
  tasks: Map<string, { trials: number; earliest: number; evidence: string; diff: string[] }>;
}

/** Gathers why trials did not pass. It keeps only what it will show, however long the run. */
export class Failures implements RunObserver {
  private readonly refused = new WeakMap<PlannedTrial, Set<string>>();
  private readonly arms = new Map<string, Map<string, Cause>>();
  private omitted = 0;
  private readonly drifts: string[][] = [];
  private drifted = 0;

  trialEvent(trial: PlannedTrial, event: RecordedEvent): void {
    if (event.type !== 'tool_call' || event.status !== 'refused') return;
    this.refused.set(trial, (this.refused.get(trial) ?? new Set<string>()).add(oneLine(event.name, 40)));
  }

  trialRetrying(trial: PlannedTrial): void {
    this.refused.delete(trial);
  }

  trialKept(result: TrialResult, trialDir: string): void {
    this.add(result, readJudged(trialDir, result), trialDir, []);
  }

  trialFinished(trial: PlannedTrial, result: TrialResult, trialDir: string): void {
    this.add(result, judged(result, null), trialDir, [...(this.refused.get(trial) ?? [])].sort());
  }

  private add(result: TrialResult, row: Judged, trialDir: string, refusedTools: string[]): void {
    const drift = driftNotice(result);
    if (drift && ++this.drifted <= TASKS_PER_CAUSE) this.drifts.push([drift, shortPath(trialDir)]);
    const outcome = standingOf(row);
    if (outcome === 'passed' || outcome === 'cancelled') return;
    const cause = this.causeOf(result.arm, {
      outcome,
      reason: reasonOf(result, row),
      refusedTools,
      advice: networkAdvice(result),
    });
    if (!cause) {
      this.omitted++;
      return;
    }
    cause.trials++;
    const known = cause.tasks.get(result.task_id);
    if (!known && cause.tasks.size === TASKS_PER_CAUSE) return;
    const latest = { earliest: result.trial, evidence: trialDir, diff: diffLines(result.snapshot?.diff) };
    const shown = known && known.earliest < result.trial ? known : latest;
    cause.tasks.set(result.task_id, { ...shown, trials: (known?.trials ?? 0) + 1 });
  }

  view(arms: readonly string[], colors: Colors): string[] {
    const causes = arms.flatMap((arm) => [...(this.arms.get(arm)?.values() ?? [])].map((cause) => ({ arm, cause })));
    const rest = `${counted(this.omitted, 'more trial')} did not pass for other reasons; each result.json says why.`;
    return paragraphs(
      ...causes.map(({ arm, cause }) => causeView(arm, cause, colors)),
      this.omitted > 0 ? [colors.dim(rest)] : [],
      this.drifted > 0
        ? [
            colors.yellow(`${counted(this.drifted, 'trial')} drifted; each report.md shows how.`),
            ...table(this.drifts, { indent: 2 }),
          ]
        : [],
    );
  }

  private causeOf(arm: string, cause: Omit<Cause, 'trials' | 'tasks'>): Cause | undefined {
    const causes = this.arms.get(arm) ?? new Map<string, Cause>();
    this.arms.set(arm, causes);
    const key = JSON.stringify(cause);
    if (!causes.has(key) && causes.size < CAUSES_PER_ARM) causes.set(key, { ...cause, trials: 0, tasks: new Map() });
    return causes.get(key);
  }
}

function diffLines(diff: string | null | undefined): string[] {
  const lines = diff ? printable(diff).trimEnd().split('\n') : [];
  const shown = lines.slice(0, DIFF_LINES).map((line) => preview(line, DIFF_WIDTH));
  if (lines.length > DIFF_LINES) shown.push(`and ${counted(lines.length - DIFF_LINES, 'more line')} in result.json`);
  return shown.map((line) => `    ${line}`);
}

function causeView(
  arm: string,
  { outcome, reason, refusedTools, advice, trials, tasks }: Cause,
  colors: Colors,
): string[] {
  const listed = [...tasks].sort(([a], [b]) => (a < b ? -1 : 1));
  const rows = listed.map(([id, task]) => [id, `×${task.trials}`, colors.dim(shortPath(task.evidence))]);
  const unlisted = listed.reduce((left, [, task]) => left - task.trials, trials);
  return [
    `${paintOutcome(outcome, colors)} ${colors.bold(arm)}: ${reason}`,
    ...(refusedTools.length > 0 ? [`  The harness refused ${someOf(refusedTools, 5)}.`] : []),
    ...(advice ? [`  ${advice}`] : []),
    ...table(rows, { indent: 2 }).flatMap((row, index) => [row, ...(listed[index]?.[1].diff ?? [])]),
    ...(unlisted > 0 ? [colors.dim(`  and ${counted(unlisted, 'trial')} of other tasks`)] : []),
  ];
}
