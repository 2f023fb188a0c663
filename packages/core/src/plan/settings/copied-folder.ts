import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import type { KeyPath } from '../../system/data/key-path.js';
import { messageOf, orUndefined } from '../../system/errors.js';
import { asBytePath, type BytePath, MAX_ENTRIES, MAX_PATH_BYTES, readable } from '../../system/files/manifest.js';
import { statOf } from '../../system/files/paths.js';
import { realPath } from '../scope/files.js';
import { oncePerPlan, type ProblemDetail, report, type Scope } from '../scope/scope.js';

const LINKS_SHOWN = 10;
const MAX_HOPS = 40;
const MAX_GIB = 16;

const bytes = (path: BytePath): Buffer => Buffer.from(path, 'latin1');

/** @throws at the first entry beyond a limit */
function linksUnder(root: BytePath): BytePath[] {
  const links: BytePath[] = [];
  const pending = [root];
  let count = 0;
  let size = 0;
  for (const dir of pending) {
    for (const name of readdirSync(bytes(dir), 'latin1')) {
      const path = join(dir, name);
      if (path.length - root.length - 1 > MAX_PATH_BYTES)
        throw new Error(`a path in it is longer than the limit of ${MAX_PATH_BYTES} bytes`);
      const stats = lstatSync(bytes(path));
      if (stats.isDirectory()) pending.push(path);
      if (stats.isSymbolicLink()) links.push(path);
      size += stats.size;
      if (size > MAX_GIB * 2 ** 30)
        throw new Error(`with ${readable(relative(root, path))}, it is larger than the limit of ${MAX_GIB} GiB`);
      if (++count > MAX_ENTRIES) throw new Error(`it has more than the limit of ${MAX_ENTRIES} entries`);
    }
  }
  return links;
}

/**
 * Whether a link leaves `boundary` at any step. Its final target is not enough: in a copy of the folder, a link that is
 * absolute, or goes out and comes back, or dangles here, leads somewhere else.
 */
function leadsOut(link: BytePath, boundary: BytePath): boolean {
  const ahead = relative(boundary, link).split('/');
  let at = boundary;
  for (let hops = 0, name = ahead.shift(); name !== undefined && hops <= MAX_HOPS; name = ahead.shift()) {
    if (name === '..' && at === boundary) return true;
    const next = name === '..' ? dirname(at) : join(at, name);
    if (orUndefined(() => lstatSync(bytes(next)))?.isSymbolicLink()) {
      const target = readlinkSync(bytes(next), 'latin1');
      if (isAbsolute(target)) return true;
      ahead.unshift(...target.split('/'));
      hops += 1;
    } else at = next;
  }
  return false;
}

const problemsIn = oncePerPlan((root: string, boundary: string): ProblemDetail[] => {
  try {
    return linksUnder(asBytePath(root))
      .filter((link) => leadsOut(link, asBytePath(boundary)))
      .slice(0, LINKS_SHOWN)
      .map((link) => ({
        kind: 'security',
        message: `the symbolic link ${relative(root, readable(link))} -> ${readlinkSync(bytes(link))} leads out of ${boundary}`,
        fix: 'put a copy in its place, or a relative link that stays inside',
      }));
  } catch (error) {
    return [{ message: `cannot be copied: ${messageOf(error)}` }];
  }
});

/** Refuses a folder beyond the limits, and each symbolic link under it that leads out of `boundary`. */
export function checkCopiedFolder(scope: Scope, key: KeyPath, folder: string, boundary: string): void {
  if (!statOf(folder)?.isDirectory()) return;
  for (const detail of problemsIn(scope, realPath(scope, folder), realPath(scope, boundary)))
    report(scope, key, detail);
}
