import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ResolvedSnapshot } from '../../plan/settings/snapshot.js';
import { BenchError, messageOf, systemCode } from '../../system/errors.js';
import { corrupt, parseSnapshot, type Snapshot } from './format.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The scripted model's baselines have a folder of their own, since an arm's id may end in anything. */
export function baselineFile({ dir }: ResolvedSnapshot, task: { id: string; arm: string }, scripted: boolean): string {
  return join(dir, task.id, scripted ? 'scripted' : '', `${task.arm}.snap`);
}

export function trialSnapshotFile(trialDir: string): string {
  return join(trialDir, 'snapshot.snap');
}

/** Undefined when there is none. */
export function readSnapshot(file: string): Snapshot | undefined {
  if (!existsSync(file)) return undefined;
  let text: string;
  try {
    text = utf8.decode(readFileSync(file));
  } catch (cause) {
    if (systemCode(cause) === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw corrupt(file, 'it is not UTF-8 text');
    throw new BenchError(`the snapshot ${file} cannot be read: ${messageOf(cause)}`, { cause });
  }
  return parseSnapshot(file, text);
}

export async function writeSnapshot(file: string, { text }: Snapshot): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  await writeFileAtomic(file, text);
}

/** Saves a baseline, or gives false if any trial saved one first. A link, unlike a rename, never replaces a file. */
export function saveFirst(file: string, { text }: Snapshot): boolean {
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, text);
    linkSync(draft, file);
    return true;
  } catch (cause) {
    if (existsSync(file)) return false;
    throw new BenchError(`the baseline ${file} cannot be saved: ${messageOf(cause)}`, { cause });
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}
