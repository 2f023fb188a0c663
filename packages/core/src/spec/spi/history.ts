import type { z } from 'zod';
import type { HistoryEntry } from '../stored/history.js';

export type { HistoryEntry };

/** A task that got worse in a run. A history entry has at most one, so run, task and arm identify it. */
export interface Regression
  extends Pick<HistoryEntry, 'time' | 'run_id' | 'task_id' | 'arm' | 'suite' | 'mock' | 'commit'> {
  /** `snapshot`: a snapshot regressed. `verdict`: none did, but the task failed after passing the time before. */
  kind: 'snapshot' | 'verdict';
  /** The last earlier run that gave this task a verdict under this arm. */
  previous_run_id: string | null;
  /** Null for the kind `verdict`. */
  diff: string | null;
}

/** All that the history holds of one run. */
export interface HistoryRun extends Pick<HistoryEntry, 'time' | 'run_id' | 'mock' | 'experiment'> {
  entries: readonly HistoryEntry[];
  regressions: readonly Regression[];
}

/** Selects the entries and regressions that meet every condition. */
export interface TrendQuery {
  /** The earliest `time`, inclusive and in the same form. */
  since: string;
  /** True selects scripted runs alone, and false real ones alone. */
  mock: boolean;
  /** Any of these, by the entry's own `suite`. An empty list restricts nothing. */
  suites: readonly string[];
  /** Any of these ids. An empty list restricts nothing. */
  tasks: readonly string[];
}

/** The data that `bench trends` shows. Rows may come in any order. */
export interface Trends {
  /** Summed counts for each arm and task that has an entry. Without `trials`, all trials count as graded. */
  pass_rates: { arm: string; task_id: string; passed: number; graded: number; trials?: number }[];
  /** A row for each arm and run that has a score: the mean of the entries' scores that are not null. */
  scores: { arm: string; run_id: string; time: string; score: number }[];
  /** A row for each arm and task that has a regression. */
  regressions: { arm: string; task_id: string; count: number }[];
}

export interface SinkContext<Options = unknown> {
  options: Options;
  /** The host's variables, merged over `.env`. Read a password from here, and put only its name in the options. */
  env: Readonly<Record<string, string | undefined>>;
  /** Aborts at the time limit. Close every connection then, and before each call returns. */
  signal: AbortSignal;
}

/** A destination that gets a copy of the history. A method that fails throws an error that tells the user why. */
export interface HistorySink<Options = unknown> {
  /** Its key under `history.sinks` in `bench.yaml`. */
  name: string;
  /** A strict object, checked before anything runs. */
  options: z.ZodType<Options>;
  /** Stores runs, replacing all that the sink holds under each `run_id`. The same run may be written many times. */
  write(runs: readonly HistoryRun[], context: SinkContext<Options>): Promise<void>;
  /** For `bench trends --from`. */
  trends?(query: TrendQuery, context: SinkContext<Options>): Promise<Trends>;
}
