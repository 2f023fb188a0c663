import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { messageOf } from '../errors.js';
import type { KeyPath } from '../load/key-path.js';
import { statOf } from '../load/text.js';
import { realPath } from './files.js';
import { type Complaint, oncePerPlan, report, type Scope } from './scope.js';

const LINKS_SHOWN = 10;
const MAX_HOPS = 40;

function linksUnder(dir: string): string[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return linksUnder(join(dir, entry.name));
    return entry.isSymbolicLink() ? [join(dir, entry.name)] : [];
  });
}

/**
 * Follows a link one name at a time. Where it ends is not enough to know: in a copy of the folder, a link that is
 * absolute, or goes out and comes back, or dangles here, leads somewhere else.
 */
function leadsOut(link: string, boundary: string): boolean {
  const ahead = relative(boundary, link).split('/');
  let at = boundary;
  for (let hops = 0, name = ahead.shift(); name !== undefined && hops <= MAX_HOPS; name = ahead.shift()) {
    if (name === '..' && at === boundary) return true;
    const next = name === '..' ? dirname(at) : join(at, name);
    if (statOf(at)?.isDirectory() && lstatSync(next, { throwIfNoEntry: false })?.isSymbolicLink()) {
      const target = readlinkSync(next);
      if (isAbsolute(target)) return true;
      ahead.unshift(...target.split('/'));
      hops += 1;
    } else at = next;
  }
  return false;
}

const complaintsAbout = oncePerPlan((root: string, boundary: string): Complaint[] => {
  try {
    return linksUnder(root)
      .filter((link) => leadsOut(link, boundary))
      .slice(0, LINKS_SHOWN)
      .map((link) => ({
        kind: 'security',
        message: `the symbolic link ${relative(root, link)} -> ${readlinkSync(link)} leads out of ${boundary}`,
        fix: 'put a copy in its place, or a relative link that stays inside',
      }));
  } catch (error) {
    return [{ message: `cannot be read: ${messageOf(error)}` }];
  }
});

/** Refuses each symbolic link under `folder` that leads out of `boundary`. */
export function checkLinks(scope: Scope, key: KeyPath, folder: string, boundary: string): void {
  if (!statOf(folder)?.isDirectory()) return;
  for (const complaint of complaintsAbout(scope, realPath(scope, folder), realPath(scope, boundary)))
    report(scope, key, complaint);
}
