import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  FORMAT_VERSION,
  isFinished,
  isInRunningRun,
  type NumberedEvent,
  type Position,
  readRunRecord,
  readTranscript,
  trialDirOf,
  trialKeysOf,
} from '@bench/core/records';
import { systemCode, textOrEmpty } from '@bench/core/system';
import { resultIn } from '../../project/stored-results.js';
import { printJsonLine, stdout } from '../../terminal/output.js';
import type { ShowFlags } from './flags.js';
import { TranscriptView } from './view.js';

const POLL_MS = 200;

/** Prints an event at a time, so that memory stays constant. */
export async function printTranscript(trialDir: string, { follow, json }: ShowFlags): Promise<void> {
  const isPending = (): boolean => !isFinished(trialDir) && isInRunningRun(trialDir);
  // This throws, and says what the folder is.
  if (!existsSync(join(trialDir, 'events.jsonl')) && !(isPending() && isPlanned(trialDir))) resultIn(trialDir);
  const stored = () => (isFinished(trialDir) ? resultIn(trialDir) : undefined);
  const view = new TranscriptView(stdout.colors, stored());
  const print = (lines: string[]): void => {
    if (!json && lines.length > 0) stdout.print(lines);
  };
  const printEvent = (event: NumberedEvent): void => {
    const { line, ...recorded } = event;
    if (json) printJsonLine({ format_version: FORMAT_VERSION, ...recorded });
    else print([...(line === 1 ? view.begin(textOrEmpty(join(trialDir, 'prompt.md'))) : []), ...view.event(event)]);
  };

  let position: Position | undefined;
  for (let goesOn = true; goesOn; ) {
    // Asked before the events are read, so that none can come between the last read and the end.
    goesOn = Boolean(follow) && isPending() && process.stdout.writable;
    try {
      for await (const { events, next } of readTranscript(trialDir, position)) {
        events.forEach(printEvent);
        position = next;
        if (!(await isReaderReady())) return;
      }
    } catch (error) {
      // It has not begun, or is between two attempts.
      if (systemCode(error) !== 'ENOENT') throw error;
    }
    print(view.pause());
    if (goesOn) await sleep(POLL_MS);
  }
  if (!position) print(view.begin(textOrEmpty(join(trialDir, 'prompt.md'))));
  // A hop of healing has no result of its own.
  if (!isFinished(join(trialDir, '../..'))) print(view.end(trialDir, stored(), isPending()));
}

/** Waits for a slow reader, such as a pager, so that output does not pile up in memory. False once it has gone. */
async function isReaderReady(): Promise<boolean> {
  if (!process.stdout.writableNeedDrain) return true;
  return once(process.stdout, 'drain').then(
    () => true,
    () => false,
  );
}

function isPlanned(trialDir: string): boolean {
  const runDir = join(trialDir, '../../../..');
  return [...trialKeysOf(readRunRecord(runDir))].some((key) => trialDirOf(runDir, key) === trialDir);
}
