import {
  chmodSync,
  constants,
  lstatSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  writeFileSync,
} from 'node:fs';
import { z } from 'zod';
import type { Redactor } from '../../records/secrets/redactor.js';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { type BytePath, foldersOf, parentOf, pathIn } from '../../system/files/manifest.js';
import type { Comparison } from './compare.js';
import type { PatchContents } from './patch.js';
import type { Baseline } from './prepare.js';

const MAX_ATTRIBUTES = 50_000;

const attributeSchema = z.object({
  path: z.string(),
  /** As `stat` gives it, with the type. Null for a folder that the agent removed. */
  mode: z.int().nullable(),
  modified_ms: z.number().optional(),
});

const documentSchema = z.object({ format_version: z.literal(FORMAT_VERSION), entries: z.array(attributeSchema) });

/** What a patch cannot record: that a folder was added or removed, and the mode and time of a file. */
export type Attribute = z.output<typeof attributeSchema>;

export function attributesFileOf(patchFile: string): string {
  return patchFile.replace(/(\.patch)?$/, '.stat.json');
}

/** The attributes that differ from the baseline, except those of changed files that the patch omits. */
export function changedAttributes(
  baseline: Baseline,
  { after, work, ignored }: Comparison,
  included: PatchContents,
): Attribute[] {
  const changed = new Set([...work, ...ignored].map(({ path }) => path));
  const inPatch = new Set([...included.work, ...included.ignored].map(({ path }) => path));
  const attributes: Attribute[] = [];
  for (const [path, { type, mode, modifiedMs }] of after.manifest) {
    const was = baseline.manifest.get(path);
    const differs = changed.has(path) ? inPatch.has(path) : was?.mode !== mode || was.modifiedMs !== modifiedMs;
    if (differs && type !== 'unread') attributes.push({ path, mode, modified_ms: modifiedMs });
  }
  // `git apply` removes the folders that it empties, and may make them anew.
  const passed = foldersOf(inPatch);
  for (const [path, mode] of after.others)
    if (baseline.others?.get(path) !== mode || passed.has(path)) attributes.push({ path, mode });
  for (const path of baseline.others?.keys() ?? [])
    if (!after.others.has(path) && !after.manifest.has(path)) attributes.push({ path, mode: null });
  return attributes;
}

/** Writes no file when there are none. */
export function writeAttributes(file: string, attributes: readonly Attribute[], redactor: Redactor): void {
  if (attributes.length === 0) return;
  const redact = (path: BytePath): BytePath => redactor.bytes(Buffer.from(path, 'latin1')).toString('latin1');
  const entries = attributes.slice(0, MAX_ATTRIBUTES).map((entry) => ({ ...entry, path: redact(entry.path) }));
  writeFileSync(file, `${JSON.stringify({ format_version: FORMAT_VERSION, entries })}\n`, 'latin1');
}

export function readAttributes(file: string): Attribute[] {
  if (!lstatSync(file, { throwIfNoEntry: false })) return [];
  try {
    return documentSchema.parse(JSON.parse(readFileSync(file, 'latin1'))).entries;
  } catch (cause) {
    throw new Error(`${file} is damaged`, { cause });
  }
}

/** Restores what it can, and follows no link. The caller compares digests to find what still differs. */
export function restoreAttributes(workspace: string, attributes: readonly Attribute[]): void {
  const statsAt = (path: BytePath) => lstatSync(pathIn(workspace, path), { throwIfNoEntry: false });
  const isFolder = (path: BytePath): boolean =>
    path === '' || (isInside(path) && Boolean(statsAt(path)?.isDirectory()));
  const isInside = (path: BytePath): boolean => !/(^|\/)\.{0,2}$/.test(path) && isFolder(parentOf(path));
  const outerFirst = attributes.toSorted((one, other) => one.path.length - other.path.length);
  for (const { path, mode } of outerFirst)
    if (typeOf(mode) === constants.S_IFDIR && isInside(path) && !statsAt(path)) mkdirSync(pathIn(workspace, path));
  for (const { path, mode, modified_ms } of outerFirst.reverse()) {
    const [place, stats] = [pathIn(workspace, path), isInside(path) ? statsAt(path) : undefined];
    if (mode === null && stats?.isDirectory() && readdirSync(place).length === 0) rmdirSync(place);
    if (mode === null || typeOf(mode) !== typeOf(stats?.mode)) continue;
    if (modified_ms !== undefined) lutimesSync(place, modified_ms / 1000, modified_ms / 1000);
    if (!stats?.isSymbolicLink()) chmodSync(place, mode & 0o1777);
  }
}

function typeOf(mode: number | null | undefined): number {
  return (mode ?? 0) & constants.S_IFMT;
}
