import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ModelCall, RecordingWriter, Replay, readRecording } from '@bench/gateway';
import { linesOf, openLog } from '../../records/store/log.js';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import type { ReplayRecord } from '../../spec/stored/replay.js';
import { messageOf } from '../../system/errors.js';
import { preview } from '../../system/text/digest.js';
import type { Trial } from '../context/trial.js';

const MAX_DRIFTS = 50;

/** Stores model calls, redacted, in a file of the trial's evidence. */
export function openRecording({ dir, redactor }: Trial, name: string): { add(call: ModelCall): void; close(): void } {
  const log = openLog(join(dir, name));
  const writer = new RecordingWriter(
    (line) => log.write(`${JSON.stringify({ format_version: FORMAT_VERSION, ...line })}\n`),
    (data) => redactor.data(data),
  );
  return { add: (call) => writer.add(call), close: log.close };
}

/** There is no recording to play. */
export class MissingRecording extends Error {}

/** @throws MissingRecording */
export async function loadReplay(
  { redactor, task }: Trial,
  file: string,
  onMissing: (message: string) => void,
): Promise<Replay> {
  if (!existsSync(file)) throw new MissingRecording(`there is no recording at ${file}`);
  const calls = await readRecording(linesOf(file)).catch((cause: unknown) => {
    throw new MissingRecording(`${file} cannot be replayed: ${messageOf(cause)}`, { cause });
  });
  return new Replay(calls, {
    redact: (text) => redactor.text(text),
    restore: (text) => redactor.restore(text, task.agent.env ?? []),
    onMissing,
  });
}

export function replayRecord(runId: string, replay?: Replay): ReplayRecord {
  const drift = (replay?.drift ?? []).slice(0, MAX_DRIFTS);
  return {
    run_id: runId,
    drift: drift.map(({ call, recorded, replayed }) => ({
      call,
      recorded: preview(recorded),
      replayed: preview(replayed),
    })),
    unused_replies: replay?.repliesLeft ?? 0,
  };
}
