import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { ResolvedSnapshot } from '../../plan/settings/snapshot.js';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { GradingContext } from '../../spec/spi/evaluator.js';
import { sizeOfJson } from '../../system/data/size.js';
import { systemCode } from '../../system/errors.js';
import type { Trial } from '../context/trial.js';
import type { SnapshotContent, SnapshotFile } from './format.js';
import { shortened } from './normalize.js';

const MAX_FILES = 1000;
const MAX_READ_BYTES = 32 * 2 ** 20;
const MAX_JSON_DEPTH = 1000;
const MAX_JSON_INDENTS = 10_000_000;

type Normalize = (text: string) => string;

export type SnapshotWork = Pick<GradingContext, 'answer' | 'changes' | 'ignoredChanges'> & {
  /** Whether the work is a repair agent's, and not the first attempt's. */
  repaired?: boolean;
};

/** The part of the work that the task's snapshot covers. */
export async function contentOf(
  trial: Trial,
  settings: ResolvedSnapshot,
  work: SnapshotWork,
  normalize: Normalize,
): Promise<SnapshotContent> {
  const answer = settings.answer ? answerOf(work.answer, settings.ignore_keys, normalize) : undefined;
  if (settings.files.length === 0) return { answer };
  const isCovered = matcher(settings.files);
  const changes = work.changes.filter(({ path }) => isCovered(path));
  if (changes.length > MAX_FILES) {
    throw new Error(
      `the snapshot would hold ${changes.length} files, and the limit is ${MAX_FILES}: narrow it with snapshot.files`,
    );
  }
  const files: [string, SnapshotFile][] = [];
  for (const { path, kind } of changes) {
    const file = join(trial.folders.workspace, path);
    const content = kind === 'deleted' ? {} : await fileOf(file, trial.redactor, normalize);
    files.push([normalize(path), { change: kind, ...content }]);
  }
  return { answer, files: Object.fromEntries(files) };
}

function matcher(patterns: readonly string[]): (path: string) => boolean {
  const kept = patterns.filter((pattern) => !pattern.startsWith('!'));
  const ignore = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  return picomatch(kept.length > 0 ? kept : '**', { dot: true, ignore });
}

/** Text is stored as an array of lines, so that a diff shows the line that changed. */
const linesOf = (text: string): string[] => shortened(text).split('\n');

function answerOf(answer: string, ignored: readonly string[], normalize: Normalize): SnapshotContent['answer'] {
  const revive = (key: string, value: unknown): unknown => {
    if (ignored.includes(key)) return '<ignored>';
    if (typeof value === 'string') return shortened(normalize(value));
    // Parsing has dropped digits, in which a change could hide.
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new RangeError();
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [normalize(name), item]));
  };
  const { values, depth } = sizeOfJson(answer);
  // Each value gets a line that is indented by its depth.
  if (depth > MAX_JSON_DEPTH || values * depth > MAX_JSON_INDENTS) return { text: linesOf(normalize(answer)) };
  try {
    return { json: JSON.parse(answer, revive) };
  } catch {
    return { text: linesOf(normalize(answer)) };
  }
}

async function fileOf(file: string, redactor: Redactor, normalize: Normalize): Promise<Omit<SnapshotFile, 'change'>> {
  try {
    const stats = lstatSync(file);
    if (stats.isSymbolicLink()) return { link: normalize(readlinkSync(file)) };
    if (!stats.isFile()) return { unreadable: true };
    const executable = stats.mode & 0o100 ? true : undefined;
    if (stats.size > MAX_READ_BYTES) return { executable, bytes: stats.size, sha256: await digestOf(file) };
    const bytes = readFileSync(file);
    if (isUtf8(bytes) && !bytes.includes(0)) return { executable, text: linesOf(normalize(bytes.toString())) };
    return { executable, base64: shortened(redactor.bytes(bytes).toString('base64')) };
  } catch (error) {
    // The file has no read permission, or its name is not UTF-8.
    if (['EACCES', 'ENOENT'].includes(String(systemCode(error)))) return { unreadable: true };
    throw error;
  }
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}
