import { firstFew } from '@bench/core/figures';
import type { Queue } from 'bullmq';
import type { Online } from '../redis/presence-store.js';
import { type QueueSpec, serves, type TrialJob, type WorkerStatus } from '../redis/protocol.js';

const WORKERS_SHOWN = 5;

/** A job queue, with what the coordinator tracks about it. */
export interface Route {
  spec: QueueSpec;
  queue: Queue<TrialJob>;
  /** Why each worker in `spec.except` declined the task. */
  refusals: ReadonlyMap<string, string>;
  /** For how long its trials have waited with no worker to take them. */
  unservedMs: number;
  /** The last warning about that wait, so that it is not repeated. */
  warning?: string;
}

export function isServed({ spec }: Route, { statuses }: Online<WorkerStatus>): boolean {
  return [...statuses].some(([name, status]) => serves(name, status, spec));
}

/** Why each worker that is present does not serve the route. */
export function whyUnserved({ spec, refusals }: Route, workers: Online<WorkerStatus>, version: string): string[] {
  const lacking = ({ harnesses }: WorkerStatus): string =>
    `does not have ${spec.harnesses.filter((name) => !harnesses.includes(name)).join(' or ')}`;
  const lines = [
    ...[...workers.statuses].map(([name, status]) => `${name} ${refusals.get(name) ?? lacking(status)}`),
    ...[...workers.otherVersions].map(([name, other]) => `${name} runs bench ${other}, and this is ${version}`),
  ].sort();
  return firstFew(lines, WORKERS_SHOWN);
}
