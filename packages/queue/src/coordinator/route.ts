import type { Queue } from 'bullmq';
import { type Lane, serves, type Ticket, type WorkerCard } from '../wire/protocol.js';
import type { Present } from '../wire/roster.js';

const WORKERS_SHOWN = 5;

/** A lane as its coordinator sees it. */
export interface Route {
  lane: Lane;
  queue: Queue<Ticket>;
  /** Why each worker in `lane.except` declined. */
  refusals: ReadonlyMap<string, string>;
  /** For how long its trials have waited with no worker to take them. */
  unservedMs: number;
  /** What was last said of that. */
  complaint: string | undefined;
}

export function isServed({ lane }: Route, { cards }: Present<WorkerCard>): boolean {
  return [...cards].some(([name, card]) => serves(name, card, lane));
}

/** Why each worker that is present does not serve the route. */
export function whyUnserved({ lane, refusals }: Route, workers: Present<WorkerCard>, version: string): string[] {
  const lacking = ({ harnesses }: WorkerCard): string =>
    `does not have ${lane.harnesses.filter((name) => !harnesses.includes(name)).join(' or ')}`;
  const lines = [
    ...[...workers.cards].map(([name, card]) => `${name} ${refusals.get(name) ?? lacking(card)}`),
    ...[...workers.strangers].map(([name, other]) => `${name} runs bench ${other}, and this is ${version}`),
  ].sort();
  const rest = lines.length - WORKERS_SHOWN;
  return [...lines.slice(0, WORKERS_SHOWN), ...(rest > 0 ? [`and ${rest} more`] : [])];
}
