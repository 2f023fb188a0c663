import { randomUUID } from 'node:crypto';
import { closeSync, fsync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { resultSchema, type TrialResult } from '../../spec/stored/result.js';
import { BenchError, messageOf } from '../../system/errors.js';

/** Sorts by time, and is unique among runs that share a results folder. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  return `${time}-${randomUUID().slice(0, 6)}`;
}

export type TrialKey = Pick<TrialResult, 'task_id' | 'arm' | 'trial'>;

export function trialDirOf(runDir: string, trial: TrialKey): string {
  return join(runDir, 'trials', trial.task_id, trial.arm, String(trial.trial));
}

/** Writes JSON atomically: a reader sees the whole document or none of it. */
export function writeDocument(file: string, document: object): Promise<void> {
  return writeDocuments([{ file, document }]);
}

/**
 * Writes JSON files atomically. They are synced concurrently, then renamed in order. Every trial calls this, and
 * write-file-atomic would spend some 200 system calls a file on signal handlers and on resolving the path.
 */
export async function writeDocuments(documents: readonly { file: string; document: object }[]): Promise<void> {
  const suffix = `.${randomUUID().slice(0, 8)}`;
  try {
    await Promise.all(documents.map(({ file, document }) => writeAndSync(file + suffix, document)));
    for (const { file } of documents) renameSync(file + suffix, file);
  } catch (error) {
    for (const { file } of documents) rmSync(file + suffix, { force: true });
    throw error;
  }
}

const fsyncAsync = promisify(fsync);

async function writeAndSync(file: string, document: object): Promise<void> {
  const descriptor = openSync(file, 'wx');
  try {
    writeFileSync(descriptor, `${JSON.stringify(document, null, 2)}\n`);
    await fsyncAsync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Atomically writes a user's file, keeping its mode and links. Synchronous, so no other code runs in between. */
export function writeTextSync(file: string, text: string): void {
  writeFileAtomic.sync(file, text);
}

const versioned = z.object({ format_version: z.number() });

export function readDocument<Document>(file: string, schema: z.ZodType<Document>): Document {
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (cause) {
    throw new BenchError(`${file} cannot be read: ${messageOf(cause)}`, { cause });
  }
  const version = versioned.safeParse(data).data?.format_version ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    throw new BenchError(`${file} has format version ${version}, which needs a newer bench than this one`);
  }
  const parsed = schema.safeParse(data);
  if (!parsed.success) throw new BenchError(`${file} is damaged:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

export function readResult(trialDir: string): TrialResult {
  return readDocument(join(trialDir, 'result.json'), resultSchema);
}
