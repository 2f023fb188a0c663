import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { copyRedacted } from '../secrets/files.js';
import type { Redactor } from '../secrets/redactor.js';
import type { FileChange } from '../spi/evaluator.js';
import type { TrialFolders } from './folders.js';
import { type BytePath, differingPaths, pathIn, readable, takeManifest } from './manifest.js';
import type { Baseline } from './prepare.js';

/**
 * Lists what the agent changed, and writes it as a patch that `git apply` takes. Only the changed files are read,
 * and git never runs in the workspace, where the agent's attributes and configuration would steer it.
 */
export async function recordChanges(
  baseline: Baseline,
  folders: TrialFolders,
  patchFile: string,
  redactor: Redactor,
): Promise<FileChange[]> {
  const after = takeManifest(folders.workspace);
  const stage = join(folders.scratch, 'diff');
  const changes: FileChange[] = [];
  for (const path of differingPaths(baseline.manifest, after)) {
    const was = baseline.manifest.has(path) ? baseline.original(path) : undefined;
    const is = after.has(path) ? pathIn(folders.workspace, path) : undefined;
    if (was && is && (await identity(was)) === (await identity(is))) continue;
    if (was) await place(was, join(stage, 'a'), path, redactor);
    if (is) await place(is, join(stage, 'b'), path, redactor);
    changes.push({ path: readable(path), kind: was && is ? 'modified' : was ? 'deleted' : 'added' });
  }
  if (changes.length === 0) writeFileSync(patchFile, '');
  else await copyRedacted(redactor, await writePatch(stage), patchFile);
  return changes;
}

/** All that a patch can tell about an entry. */
async function identity(file: Buffer): Promise<string> {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) return `link ${readlinkSync(file, 'latin1')}`;
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return `file ${stats.mode & 0o100} ${hash.digest('hex')}`;
}

/** Redacted now, since git compresses a binary file, and splits a secret of several lines with its own marks. */
async function place(source: Buffer, side: string, path: BytePath, redactor: Redactor): Promise<void> {
  mkdirSync(pathIn(side, posix.dirname(path)), { recursive: true });
  if (lstatSync(source).isSymbolicLink()) symlinkSync(readlinkSync(source, 'buffer'), pathIn(side, path));
  else await copyRedacted(redactor, source, pathIn(side, path));
}

async function writePatch(stage: string): Promise<string> {
  const patchFile = join(stage, 'patch');
  for (const side of ['a', 'b']) mkdirSync(join(stage, side), { recursive: true });
  const { execa } = await import('execa');
  const flags = ['--no-index', '--binary', '--no-prefix', '--no-renames', `--output=${patchFile}`];
  const { exitCode, stderr } = await execa('git', ['diff', ...flags, 'a', 'b'], {
    cwd: stage,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
    extendEnv: false,
    reject: false,
  });
  if (exitCode !== 1) throw new Error(`git could not write the patch: ${stderr}`);
  return patchFile;
}
