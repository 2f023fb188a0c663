import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { fingerprintSchema } from '../../spec/stored/result.js';
import { BenchError } from '../../system/errors.js';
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

const matrixSchema = z.object({
  /** Each setting that varies, with the names of its values. The key `arm` stands for the experiment's own arms. */
  factors: z.array(z.object({ key: z.string(), levels: z.array(z.string()) })),
  /** By arm, the name of its value of each factor. */
  cells: z.record(z.string(), z.array(z.string())),
});

export type Matrix = z.output<typeof matrixSchema>;

const taskSchema = z.object({
  id: z.string(),
  suite: z.string().nullable(),
  min_pass_rate: z.number(),
});

export type PlannedTask = z.output<typeof taskSchema>;

const invocationSchema = z.object({
  /** The working folder. */
  cwd: z.string(),
  /** `cwd` relative to the run's folder, so that it is still found after both have been moved together. */
  cwd_from_run: z.string(),
  /** The path of one task file, relative to `cwd`. A folder that has this file is taken for the working folder. */
  landmark: z.string(),
  /** The command line after `run`. */
  args: z.array(z.string()),
  /** The `BENCH_*` settings of the environment. */
  variables: z.record(z.string(), z.string()),
});

/** How a run was asked for: enough to resolve its plan again. */
export type Invocation = z.output<typeof invocationSchema>;

const haltSchema = z.object({
  reason: z.enum([
    'budget',
    'provider_auth',
    'provider_credit',
    'provider_rate_limit',
    'provider_error',
    'grader_failed',
    'user_failed',
    'disk_full',
  ]),
  message: z.string(),
});

/** Why bench ended a run early. */
export type Halt = z.output<typeof haltSchema>;

const runSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  run_id: z.string(),
  started_at: z.string(),
  /** Null while the run lasts, and after it was killed. */
  finished_at: z.string().nullable(),
  interrupted: z.boolean(),
  halted: haltSchema.nullable(),
  resumed_at: z.array(z.string()),
  invocation: invocationSchema.nullable(),
  mock: z.boolean(),
  /** The id of the run whose recorded replies this one plays. */
  replay_of: z.string().optional(),
  experiment: z.string().nullable(),
  /** The number of trials of each task under each arm. */
  trials: z.int(),
  arms: z.array(armSchema),
  matrix: matrixSchema.optional(),
  tasks: z.array(taskSchema),
  /** Present for `--until-decided`. Once the run has stopped early, the tasks that it did not need are `left_out`. */
  until_decided: z.object({ seed: z.int(), left_out: z.array(taskSchema) }).optional(),
  /** A digest of the project's `judge` settings, if it has any. */
  judge: z.string().optional(),
  /** By `TASK/ARM`. */
  fingerprints: z.record(z.string(), fingerprintSchema),
});

/** The contents of `run.json`: what was planned. It is written before the first trial starts. */
export type RunRecord = z.output<typeof runSchema>;

/** The run as it was planned, before it stopped early. */
export function withAllTasks(run: RunRecord): RunRecord {
  const { tasks, until_decided } = run;
  if (!until_decided) return run;
  return { ...run, tasks: [...tasks, ...until_decided.left_out], until_decided: { ...until_decided, left_out: [] } };
}

export function readRunRecord(runDir: string): RunRecord {
  if (!existsSync(join(runDir, 'run.json'))) {
    throw new BenchError(`${runDir} is not a run's folder: it has no run.json. Give RESULTS_DIR/RUN_ID.`);
  }
  return readDocument(join(runDir, 'run.json'), runSchema);
}

export function writeRunRecord(runDir: string, run: RunRecord): Promise<void> {
  return writeDocument(join(runDir, 'run.json'), run);
}
