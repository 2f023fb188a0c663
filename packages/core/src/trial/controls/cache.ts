import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Host } from '../../host/host.js';
import { fingerprintOf } from '../../plan/fingerprint.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { partOf } from '../../records/store/fingerprints.js';
import { writeDocument } from '../../records/store/store.js';
import type { Trial } from '../../stages/context/trial.js';
import { orUndefined } from '../../system/errors.js';
import { cacheDir } from '../../system/files/cache-dir.js';
import { digestContent } from '../../system/files/content-digest.js';
import { sha256 } from '../../system/text/digest.js';

/** The parts of a fingerprint that shape only what an agent does, so that arms which differ in them share a control. */
const AGENT_PARTS = [
  'agent',
  'arm_prompt',
  'skills',
  'mcp_servers',
  'limits',
  'mock',
  'mock_judge',
  'mock_user',
  'heal',
  'instructions',
  'profile',
];

const keys = new WeakMap<ResolvedTask, Promise<string>>();
const found = new WeakMap<Host, Map<string, Promise<unknown>>>();

async function keyOf(host: Host, task: ResolvedTask): Promise<string> {
  const parts = Object.entries(await fingerprintOf(host, task)).filter(([key]) => !AGENT_PARTS.includes(partOf(key)));
  const solution = [task.solution && (await digestContent(task.solution)), task.solution_run, task.solution_at];
  return sha256(JSON.stringify([task.dir, task.agent.env, host.sandboxes.networkOf(task), parts.sort(), solution]));
}

/**
 * Calls `find` once for all the trials of a run that are graded alike, and caches the result.
 * @param accept validates a result stored by an earlier run. When it is given, the result is also stored on disk
 */
export async function findOnce<Result>(
  host: Host,
  { task, signal }: Trial,
  name: string,
  find: () => Promise<Result>,
  accept?: (stored: unknown) => Result | undefined,
): Promise<Result> {
  if (!keys.has(task)) keys.set(task, keyOf(host, task));
  const key = `${await keys.get(task)}-${name}`;
  const results = found.get(host) ?? new Map<string, Promise<unknown>>();
  found.set(host, results);
  // What failed for another trial, which may have been cancelled, is tried again for this one.
  for (let pending = results.get(key); pending; pending = results.get(key)) {
    const [earlier] = await Promise.allSettled([pending]);
    if (earlier.status === 'fulfilled') return earlier.value as Result;
    if (results.get(key) === pending) results.delete(key);
    signal.throwIfAborted();
  }

  const file = join(cacheDir(host.env), 'controls', `${key}.json`);
  const stored = accept?.(orUndefined(() => JSON.parse(readFileSync(file, 'utf8')).result));
  if (stored !== undefined) return stored;
  const finding = find();
  results.set(key, finding);
  const result = await finding;
  if (accept) await write(file, host.redactor.data({ result }));
  return result;
}

async function write(file: string, document: object): Promise<void> {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    await writeDocument(file, document);
  } catch {
    // If the cache cannot be written, the next run computes the result again.
  }
}
