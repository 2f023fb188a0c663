import { lstatSync, mkdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { ChangesRecord } from '../records/changes.js';
import { copyRedacted } from '../secrets/files.js';
import type { Redactor } from '../secrets/redactor.js';
import type { FileChange, GradingContext } from '../spi/evaluator.js';
import { type Access, withAccess } from './access.js';
import type { TrialFolders } from './folders.js';
import { GIT_ENVIRONMENT } from './git.js';
import { type BytePath, differingPaths, type Entry, looksAlike, pathIn, readable, takeManifest } from './manifest.js';
import { type Baseline, isReadable } from './prepare.js';

const MAX_PATCH_FILES = 10_000;
const MAX_PATCH_BYTES = 128 * 2 ** 20;

/** Names for its own folder on some file system, for which `git apply` would refuse the whole patch. */
const RESERVED_BY_GIT = /(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])/i;

export interface Changes {
  /** For the evaluators. */
  found: Pick<GradingContext, 'changes' | 'ignoredChanges'>;
  /** For the result. */
  record: ChangesRecord;
}

interface Change {
  path: BytePath;
  was?: Entry;
  is?: Entry;
}

/**
 * Lists what the agent changed, and writes it as a patch that `git apply` takes. Only the changed files are read,
 * and git never runs in the workspace, where the agent's attributes and configuration would steer it.
 */
export function recordChanges(
  baseline: Baseline,
  folders: TrialFolders,
  patchFile: string,
  redactor: Redactor,
): Promise<Changes> {
  return withAccess(async (access) => {
    const { changed, original, current, canRead } = await compare(baseline, folders.workspace, access);
    const held = withinLimits(changed.filter((change) => canRead(change) && !RESERVED_BY_GIT.test(change.path)));
    const stage = join(folders.scratch, 'diff');
    for (const { path, was, is } of held) {
      if (was) await place(original(path), join(stage, 'a'), path, redactor);
      if (is) await place(current(path), join(stage, 'b'), path, redactor);
    }
    if (held.length === 0) writeFileSync(patchFile, '');
    else await copyRedacted(redactor, await writePatch(stage), patchFile);
    return {
      found: { changes: changed.map(describe), ignoredChanges: [] },
      record: { files: changed.length, omitted: changed.length - held.length },
    };
  });
}

/** The list alone, for which no git is needed. */
export function findChanges(baseline: Baseline, workspace: string): Promise<Changes['found']> {
  return withAccess(async (access) => ({
    changes: (await compare(baseline, workspace, access)).changed.map(describe),
    ignoredChanges: [],
  }));
}

async function compare(baseline: Baseline, workspace: string, access: Access) {
  const after = takeManifest(workspace, access);
  const suspects = differingPaths(baseline.manifest, after).map(
    (path): Change => ({ path, was: baseline.manifest.get(path), is: after.get(path) }),
  );
  const original = await baseline.originals(
    suspects.filter(({ was }) => was && isReadable(was)).map(({ path }) => path),
  );
  const current = (path: BytePath): Buffer => pathIn(workspace, path);
  const canRead = ({ path, was, is }: Change): boolean =>
    (!was || isReadable(was)) && (!is || (isReadable(is) && access.open(current(path))));

  const changed = suspects.filter((change) => {
    const { path, was, is } = change;
    if (!was || !is || was.type !== is.type || was.size !== is.size) return true;
    return canRead(change) ? !contentOf(original(path)).equals(contentOf(current(path))) : !looksAlike(was, is);
  });
  return { changed, original, current, canRead };
}

function describe({ path, was, is }: Change): FileChange {
  return { path: readable(path) || '.', kind: was && is ? 'modified' : was ? 'deleted' : 'added' };
}

function contentOf(file: Buffer): Buffer {
  return lstatSync(file).isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file);
}

/** Files that were given come first, then new ones by depth, so that installed packages do not crowd out the work. */
function withinLimits(changes: readonly Change[]): Change[] {
  const rank = ({ path, was }: Change): number => (was ? 0 : path.split('/').length);
  const held: Change[] = [];
  let bytes = 0;
  for (const change of changes.toSorted((one, other) => rank(one) - rank(other))) {
    const size = (change.was?.size ?? 0) + (change.is?.size ?? 0);
    if (held.length === MAX_PATCH_FILES || bytes + size > MAX_PATCH_BYTES) continue;
    held.push(change);
    bytes += size;
  }
  return held;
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
    env: { PATH: process.env.PATH, ...GIT_ENVIRONMENT },
    extendEnv: false,
    reject: false,
  });
  // 0 when one secret took the place of another under the same name.
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`git could not write the patch: ${stderr}`);
  return patchFile;
}
