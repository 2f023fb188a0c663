import { appendFileSync, lstatSync, mkdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { copyRedacted } from '../../records/secrets/files.js';
import type { Redactor } from '../../records/secrets/redactor.js';
import { hasCacheName } from '../../system/files/caches.js';
import { type BytePath, parentOf, pathIn } from '../../system/files/manifest.js';
import { runGit } from '../../system/git/repository.js';
import type { Change, Comparison } from './compare.js';

const MAX_PATCH_FILES = 10_000;
const MAX_PATCH_BYTES = 128 * 2 ** 20;

/** Names that mean `.git` on some file system. One of them makes `git apply` refuse the whole patch. */
const RESERVED_BY_GIT = /(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])/i;

/** `git apply` skips this line. No other line of a patch starts with `#`, so a reader can stop at the first `#`. */
const IGNORED_HEADING = '# Ignored files and caches\n';

/** The changes that a patch holds. */
export type PatchContents = Pick<Comparison, 'work' | 'ignored'>;

/** Fills the patch up to its limits: first the agent's work, then what `.gitignore` names, then the caches. */
export function chooseForPatch({ work, ignored, canRead }: Comparison): PatchContents {
  const room = { files: MAX_PATCH_FILES, bytes: MAX_PATCH_BYTES };
  const take = (changes: readonly Change[]): Change[] => {
    const taken: Change[] = [];
    for (const change of room.files > 0 ? smallTreesFirst(changes) : []) {
      if (room.files === 0) break;
      if (sizeOf(change) > room.bytes || RESERVED_BY_GIT.test(change.path) || !canRead(change)) continue;
      taken.push(change);
      room.files -= 1;
      room.bytes -= sizeOf(change);
    }
    return taken;
  };
  return {
    work: take(work),
    ignored: [false, true].flatMap((isCache) => take(ignored.filter(({ path }) => hasCacheName(path) === isCache))),
  };
}

function sizeOf({ was, is }: Change): number {
  return (was?.size ?? 0) + (is?.size ?? 0);
}

/**
 * Sorts changes so that at each level the smallest folder, then the smallest kind of file, comes first. The patch's
 * limits then cut a mass of generated files that nothing ignores, wherever it is, and not the source beside it.
 */
function smallTreesFirst(changes: readonly Change[]): Change[] {
  const weights = new Map<string, number>();
  const grouped = changes.map((change) => {
    const { path, was } = change;
    const groups = [`${parentOf(path)}\0${Boolean(was)}${posix.extname(path)}`, `${path}\0`];
    for (let folder = parentOf(path); folder; folder = parentOf(folder)) groups.unshift(folder);
    const weight = MAX_PATCH_BYTES / MAX_PATCH_FILES + sizeOf(change);
    for (const group of groups) weights.set(group, (weights.get(group) ?? 0) + weight);
    return { change, groups };
  });
  grouped.sort((one, other) => {
    const level = one.groups.findIndex((group, at) => group !== other.groups[at]);
    const [mine = '', theirs = ''] = [one.groups[level], other.groups[level]];
    return (weights.get(mine) ?? 0) - (weights.get(theirs) ?? 0) || (mine < theirs ? -1 : 1);
  });
  return grouped.map(({ change }) => change);
}

/** Git never runs in the workspace, where the agent's attributes and configuration would steer it. */
export async function writePatch(
  included: PatchContents,
  { original, current }: Comparison,
  { stage, patchFile, redactor }: { stage: string; patchFile: string; redactor: Redactor },
): Promise<void> {
  if (included.work.length + included.ignored.length === 0) return writeFileSync(patchFile, '');
  const partOf = async (name: keyof PatchContents): Promise<string> => {
    const dir = join(stage, name);
    for (const side of ['a', 'b']) mkdirSync(join(dir, side), { recursive: true });
    for (const { path, was, is } of included[name]) {
      if (was) await place(original(path), join(dir, 'a'), path, redactor);
      if (is) await place(current(path), join(dir, 'b'), path, redactor);
    }
    const file = join(dir, 'patch');
    if (included[name].length > 0) await diffSides(dir, file);
    else writeFileSync(file, '');
    return file;
  };
  const whole = await partOf('work');
  const ignored = included.ignored.length > 0 ? readFileSync(await partOf('ignored')) : undefined;
  if (ignored?.length) appendFileSync(whole, Buffer.concat([Buffer.from(IGNORED_HEADING), ignored]));
  await copyRedacted(redactor, whole, patchFile);
}

/** Redacts before the diff, since git compresses binary files and prefixes each line of a multi-line secret. */
async function place(source: Buffer, side: string, path: BytePath, redactor: Redactor): Promise<void> {
  mkdirSync(pathIn(side, posix.dirname(path)), { recursive: true });
  if (lstatSync(source).isSymbolicLink()) symlinkSync(readlinkSync(source, 'buffer'), pathIn(side, path));
  else await copyRedacted(redactor, source, pathIn(side, path));
}

async function diffSides(dir: string, patchFile: string): Promise<void> {
  const flags = ['--no-index', '--binary', '--no-prefix', '--no-renames', `--output=${patchFile}`];
  const { exitCode, error } = await runGit(dir, ['diff', ...flags, 'a', 'b']);
  // git exits 0 when the sides are equal after redaction, as when one secret replaced another of the same name.
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`git could not write the patch: ${error}`);
}
