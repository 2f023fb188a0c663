import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isFinished, numberedEvents, type Position, readRunRecord, readTranscript, stateOf } from '@bench/core/records';
import { type ShownEvent, shownEvent, type TranscriptPart } from '@bench/html-report';
import { Refusal } from './refusal.js';
import type { ResultsFolder } from './results-folder.js';

/** A longer text is sent by its ends, and whole when it is opened. */
const TEXT_LENGTH = 4_000;
/** The first part is small, so that something is on the screen at once. */
const EVENTS = { first: 200, later: 2_000 };

/** @param from the `next` of the part before */
export async function transcriptPart(folder: ResultsFolder, id: string, from?: string): Promise<TranscriptPart> {
  const runDir = folder.runDir(id.split('/', 1)[0] ?? '');
  // Asked before the events are read, so that none can come between the last read and the end.
  const isRunning = stateOf(runDir, readRunRecord(runDir)) === 'running';
  const dir = folder.trialDir(id);
  const mayGrow = isRunning && !isHop(id) && !(dir && isFinished(dir));
  if (!dir || !existsSync(join(dir, 'events.jsonl'))) {
    if (mayGrow) return { events: [], next: from ?? '', caught_up: true, anew: false };
    throw new Refusal(404, 'This trial has no events.jsonl.');
  }

  const events: ShownEvent[] = [];
  let next = from ?? '';
  const part = (caught_up: boolean): TranscriptPart => ({
    events,
    next: caught_up && !mayGrow ? null : next,
    caught_up,
    anew: events[0]?.line === 1,
  });
  for await (const batch of readTranscript(dir, positionOf(from))) {
    for (const event of batch.events) events.push(shownEvent(event, TEXT_LENGTH));
    next = [batch.next.file, batch.next.offset, batch.next.line].join('_');
    if (events.length >= (from ? EVENTS.later : EVENTS.first)) return part(false);
  }
  return part(true);
}

const isHop = (id: string): boolean => id.split('/')[4] === 'healing';

function positionOf(text = ''): Position | undefined {
  const [, file, offset, line] = /^(.+)_(\d{1,15})_(\d{1,15})$/.exec(text) ?? [];
  return file ? { file, offset: Number(offset), line: Number(line) } : undefined;
}

export async function wholeEvent(trialDir: string, line: number): Promise<ShownEvent> {
  for await (const event of numberedEvents(trialDir)) {
    if (event.line === line) return shownEvent(event, Number.POSITIVE_INFINITY);
  }
  throw new Refusal(404, `The trial has no event ${line}.`);
}
