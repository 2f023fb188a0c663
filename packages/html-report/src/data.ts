// What the page is given: in its own file by the writer, or on request by the viewer.
import type { AuditedRead, Standing, TrialResult, Verdicts } from '@bench/core/records';
import type { BareEvent, ReadableInput } from '@bench/core/transcript';
import type { ArmSummary, Cause, Comparison, EffectTable, GradedShare, ReceivedTable } from '@bench/report';
import type { Regression } from '@bench/report/history';

export interface ReportData {
  title: string;
  about: 'run' | 'history';
  results: Results | null;
  history: HistoryView | null;
}

export interface Results {
  mock: boolean;
  replayed: boolean;
  running: boolean;
  /** Oldest first. `name` is how the page tells it from the others; null when there are none. */
  runs: { id: string; name: string | null; started_at: string; problem: string | null }[];
  /** What is wrong with each `result.json` that cannot be used. */
  damaged: string[];
  /** The ranked arms, the highest pass rate first, and then the others. */
  arms: Arm[];
  /** For each experiment with a matrix. `run` tells them apart when the page has several experiments. */
  effects: (EffectTable & { run: string | null })[];
  received: ReceivedTable;
  /** A sentence for each pair of arms whose first requests are the same. */
  twins: string[];
  /** Sentences on reused trials and on an early stop. */
  notices: string[];
  /** Between the ranked arms only. */
  comparisons: Pairing[];
  /** The index of the comparison to show first. */
  first_comparison: number;
  /** How many pairs the ranked arms make. Each comparison is corrected for that number. */
  pair_count: number;
  suites: { name: string | null; tasks: number; rates: Rate[] }[];
  tasks: Task[];
  /** Those of the most trials first. */
  causes: CauseRow[];
  causes_left_out: number;
}

export interface CauseRow extends Cause {
  /** How many further tests fail in exactly the same trials. */
  further_tests: number;
  /** The number of trials, in the order of the arms. */
  counts: number[];
  tasks: number;
}

export type Rate = Pick<ArmSummary, 'pass_rate' | 'interval'> & GradedShare;

export interface Arm extends Omit<ArmSummary, 'tasks'> {
  /** Its harness and model. */
  agent: string;
  graded_tasks: number;
  /** Why it is not ranked; null when it is. */
  unranked: string | null;
}

export interface Pairing extends Pick<Comparison, 'difference' | 'interval' | 'verdict' | 'needed' | 'conclusion'> {
  a: string;
  b: string;
  fixed: string[];
  broken: string[];
  /** Tasks that are not the same on both sides. */
  changed: string[];
}

export interface Task {
  id: string;
  suite: string | null;
  /** In the order of the arms; null where the arm's run did not have the task. */
  cells: (Cell | null)[];
}

export interface Cell {
  passed: number;
  graded: number;
  pass_rate: number | null;
  verdict: 'passed' | 'failed' | null;
  /** Its missing trials could have changed the verdict. */
  provisional: boolean;
  /** Planned trials that have no result, or a damaged one, and are not running. */
  not_run: number;
  mixed: boolean;
  trials: Trial[];
}

export interface Trial {
  /** `RUN/TASK/ARM/N`, where `RUN` is the name of the run's folder. */
  id: string;
  number: number;
  standing: Standing | 'running';
  /** Whatever its outcome. */
  contaminated?: true;
  audited?: true;
  regressed?: true;
  /** The run in which it first ran, if it was reused. */
  reused_from?: string;
  /** The keys of its causes. */
  causes?: string[];
}

/** A text, or both ends of one that is `length` characters long. */
export type Text = string | { start: string; end: string; length: number };

type Worded<Event> = Event extends { type: 'text' | 'user' | 'reasoning' }
  ? Event & { text: Text }
  : Event extends { type: 'tool_call' }
    ? Event & { work?: { syntax: NonNullable<ReadableInput['work']>['syntax']; text: Text }; input: Text; output: Text }
    : Event;

/** `line` is its place in `events.jsonl`. */
export type ShownEvent = Worded<BareEvent> & {
  line: number;
  /** How many events before it were left out. */
  gap?: number;
};

/** The next part of a transcript. */
export interface TranscriptPart {
  events: ShownEvent[];
  /** Where to go on from; null when there will be no more. */
  next: string | null;
  /** There is no more for now. */
  caught_up: boolean;
  /** The trial has begun again, and these events replace all earlier ones. */
  anew: boolean;
}

/** What a trial's folder holds, beside its transcript. */
export interface Evidence {
  /** Null when its file could not be read. */
  prompt: Text | null;
  /** Null until the trial has finished. */
  details: Details | null;
}

export interface Details
  extends Pick<
    TrialResult,
    'outcome' | 'stop_reason' | 'stop_details' | 'error' | 'score' | 'pass_score' | 'metrics' | 'snapshot' | 'changes'
  > {
  agent: string;
  answer: Text;
  evaluations: (Omit<TrialResult['evaluations'][number], 'details' | 'tests'> & { details: Text })[];
  validity: TrialResult['policy']['validity'];
  validity_reason: string;
  findings: string[];
  /** Forbidden reads. One that is not `done` was refused, or failed. */
  reads: (AuditedRead & { done: boolean })[];
  audit: (Verdicts & { notes: string | null }) | null;
  /** The transcript of hop N has the id `TRIAL/healing/N`. */
  hops: { hop: number; kind: string; outcome: string }[];
  /** Null when its file could not be read. */
  patch: Text | null;
}

/** A trial, or a hop of its healing, as the page's file holds it. */
export interface PackedTrial extends Evidence {
  /** Null when they could not be read. */
  events: ShownEvent[] | null;
}

export interface StoredPage extends ReportData {
  /** By id, where each trial is for which the file had room. */
  packed: Record<string, [pack: number, index: number]>;
}

export interface ShownRegression extends Regression {
  /** The repository had uncommitted changes, so the commit may not be the cause. */
  dirty: boolean;
  /** What else changed since the run before, such as the model. */
  changes: string[];
  /** Its trials, then those of the run before. Empty when the run's folder is gone. */
  trials: { name: string; trial: Trial }[];
}

export interface HistoryView {
  mock: boolean;
  /** Files that could not be read. */
  faults: string[];
  /** The most recent runs, oldest first. */
  runs: { id: string; time: string }[];
  run_count: number;
  /** Null when there is no run at all. */
  newest: NewestRun | null;
  /** The span of `recent`, and of the suites' rates. */
  days: number;
  /** The ranked arms, the highest recent pass rate first, and then the others. */
  arms: { id: string; recent: Rate; ever: Rate; regressions: number; scores: ScorePoint[] }[];
  suites: { name: string; rates: Rate[] }[];
  /** Those with the most regressions first. A series for each arm. */
  tasks: { id: string; suite: string | null; series: ScorePoint[][] }[];
  /** The most recent regressions, newest first. */
  regressions: ShownRegression[];
  regression_count: number;
}

/** The counts take each task once for each arm. */
export interface NewestRun {
  /** False for a stored run that the history lacks, as after it was killed. */
  recorded: boolean;
  tasks: number;
  graded: number;
  /** Those with a verdict that no missing trial could change. Only they can show that there is no regression. */
  settled: number;
  regressions: number;
}

/** `run` is an index into the history's `runs`. */
export type ScorePoint = [run: number, score: number];
