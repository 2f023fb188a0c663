// What the writer puts in the file and the page reads from it.
import type { Standing, ToolCallRecord, TrialResult, Verdicts } from '@bench/core/records';
import type { ArmSummary, Comparison, EffectTable, GradedShare, ReceivedTable } from '@bench/report';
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
  runs: { id: string; dir: string; started_at: string; problem: string | null }[];
  /** What is wrong with each `result.json` that cannot be used. */
  damaged: string[];
  /** The ranked arms, the highest pass rate first, and then the others. */
  arms: Arm[];
  /** For each experiment with a matrix. `run` tells them apart when the page has several experiments. */
  effects: (EffectTable & { run: string | null })[];
  received: ReceivedTable;
  /** A sentence for each pair of arms whose first requests are the same. */
  twins: string[];
  /** Between the ranked arms only. */
  comparisons: Pairing[];
  /** How many pairs the ranked arms make. Each comparison is corrected for that number. */
  pair_count: number;
  suites: { name: string | null; tasks: number; rates: Rate[] }[];
  tasks: Task[];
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
  /** Planned trials that have no result, or a damaged one. */
  not_run: number;
  mixed: boolean;
  trials: Trial[];
}

export interface Trial {
  number: number;
  standing: Standing;
  audited: boolean;
  regressed: boolean;
  /** An index into `runs`. */
  run: number;
  /** Its folder, relative to the run's. */
  dir: string;
  /** Where its evidence is; null when the file had no room for it. */
  evidence: [pack: number, index: number] | null;
}

export type Step =
  | { type: 'text' | 'user' | 'reasoning' | 'fault' | 'retry'; at_ms: number; text: string }
  | (Pick<
      ToolCallRecord,
      'type' | 'at_ms' | 'name' | 'status' | 'failed' | 'exit_code' | 'subagent' | 'after_limit'
    > & {
      subject: string;
      input: string;
      output: string;
    });

export interface Evidence
  extends Pick<
    TrialResult,
    'outcome' | 'stop_reason' | 'stop_details' | 'error' | 'score' | 'pass_score' | 'evaluations' | 'answer'
  > {
  metrics: TrialResult['metrics'];
  agent: string;
  validity: TrialResult['policy']['validity'];
  validity_reason: string;
  findings: string[];
  audit: (Verdicts & { notes: string | null }) | null;
  snapshot: TrialResult['snapshot'];
  hops: { kind: string; outcome: string; answer: string }[];
  /** Each is null when its file could not be read. */
  prompt: string | null;
  patch: string | null;
  steps: Step[] | null;
  steps_left_out: number;
  changes: TrialResult['changes'];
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
  regressions: Regression[];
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
