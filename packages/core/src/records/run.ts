import { join } from 'node:path';
import { z } from 'zod';
import { FORMAT_VERSION } from './format.js';
import type { Outcome, TrialResult } from './result.js';
import { readDocument, writeDocument } from './store.js';

const settingValueSchema = z.object({
  value: z.unknown(),
  /** The layer that set it; `default` when none did. */
  layer: z.string(),
  /** The tasks that have this value. Left out when all of the arm's tasks do. */
  tasks: z.array(z.string()).optional(),
});

export type SettingValue = z.output<typeof settingValueSchema>;

const armSchema = z.object({
  id: z.string(),
  /** By dotted key. A key has several values where the arm's tasks differ. */
  settings: z.record(z.string(), z.array(settingValueSchema)),
});

export type PlannedArm = z.output<typeof armSchema>;

const taskSchema = z.object({
  id: z.string(),
  suite: z.string().nullable(),
  min_pass_rate: z.number(),
});

export type PlannedTask = z.output<typeof taskSchema>;

export const runSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  run_id: z.string(),
  started_at: z.string(),
  /** Null while the run lasts, and after it was killed. */
  finished_at: z.string().nullable(),
  interrupted: z.boolean(),
  mock: z.boolean(),
  experiment: z.string().nullable(),
  /** For each task under each arm. */
  trials: z.int(),
  arms: z.array(armSchema),
  tasks: z.array(taskSchema),
});

/** The contents of `run.json`: what was planned. It is written before the first trial starts. */
export type RunRecord = z.output<typeof runSchema>;

export function readRun(runDir: string): RunRecord {
  return readDocument(join(runDir, 'run.json'), runSchema);
}

export function writeRun(runDir: string, run: RunRecord): Promise<void> {
  return writeDocument(join(runDir, 'run.json'), run);
}

/** What the statistics need of a trial. A run keeps one for each trial, so it holds no text from the agent. */
export interface TrialRow {
  task_id: string;
  arm: string;
  trial: number;
  outcome: Outcome;
  score: number | null;
  tokens: number | null;
  usage_complete: boolean;
  cost_usd: number | null;
  duration_ms: number;
}

export function rowOf({ task_id, arm, trial, outcome, score, metrics }: TrialResult): TrialRow {
  const { tokens, usage_complete, cost_usd, duration_ms } = metrics;
  return { task_id, arm, trial, outcome, score, tokens: tokens?.total ?? null, usage_complete, cost_usd, duration_ms };
}
