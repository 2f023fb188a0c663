import type { z } from 'zod';
import type { HistoryEntry } from '../stored/history.js';

export type { HistoryEntry };

/** An entry has at most one, so run, task and arm identify it. */
export interface Regression
  extends Pick<HistoryEntry, 'time' | 'run_id' | 'task_id' | 'arm' | 'suite' | 'mock' | 'commit'> {
  /** `snapshot`: a snapshot regressed. `verdict`: none did, but the task failed, and passed the time before. */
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

/** Selects the entries and regressions that meet all of it. */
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

/** The answers to the three questions. Rows may come in any order. */
export interface Trends {
  /** A row for each arm and task that has an entry, with the entries' counts added up. Without `trials`, all count as graded. */
  pass_rates: { arm: string; task_id: string; passed: number; graded: number; trials?: number }[];
  /** A row for each arm and run that has a score: the mean of the entries' scores that are not null. */
  scores: { arm: string; run_id: string; time: string; score: number }[];
  /** A row for each arm and task that has a regression. */
  regressions: { arm: string; task_id: string; count: number }[];
}

export interface SinkContext<Options = unknown> {
  options: Options;
  /** The host's variables, over those of `.env`. A password belongs here, and its variable's name in the options. */
  env: Readonly<Record<string, string | undefined>>;
  /** Aborts at the time limit. Close every connection then, and before each call returns. */
  signal: AbortSignal;
}

/** Somewhere that gets a copy of the history. A method that fails throws an error that tells the user why. */
export interface HistorySink<Options = unknown> {
  /** Its key under `history.sinks` in `bench.yaml`. */
  name: string;
  /** A strict object, checked before anything runs. */
  options: z.ZodType<Options>;
  /** Each run replaces all that the sink holds under its `run_id`. The same run may come any number of times. */
  write(runs: readonly HistoryRun[], context: SinkContext<Options>): Promise<void>;
  /** For `bench trends --from`. */
  trends?(query: TrendQuery, context: SinkContext<Options>): Promise<Trends>;
}
