// While a trial runs on a worker, its folder holds the events that the worker relays, so that it can be watched. They
// are abridged and are no evidence: the whole folder makes way for what the worker sends in the end.
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RecordedEvent } from '../../spec/stored/events.js';
import { eventLine } from './log.js';

const MARK = '.relayed';

export function beginRelayed(trialDir: string): void {
  mkdirSync(trialDir, { recursive: true });
  for (const name of [MARK, 'events.jsonl']) writeFileSync(join(trialDir, name), '');
}

export function addRelayed(trialDir: string, event: RecordedEvent): void {
  appendFileSync(join(trialDir, 'events.jsonl'), eventLine(event));
}

/** Leaves a folder of real evidence alone. */
export function removeRelayed(trialDir: string): void {
  if (existsSync(join(trialDir, MARK))) rmSync(trialDir, { recursive: true });
}
