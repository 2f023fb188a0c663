import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { archivedBytesOf, type Member } from './archive.js';

/** What is at a path and below it. Sockets and the like are left out. */
export interface Listing {
  members: Member[];
  /** The target of each symbolic link, by the link's absolute path. */
  links: Map<string, string>;
  /** Absolute paths that cannot be archived, because the name is not one line of UTF-8. */
  badNames: string[];
  bytes: number;
}

/** Lists `top` recursively. It follows no symbolic link, and stops once the listing exceeds `maxBytes`. */
export function list(top: string, includes: (path: string) => boolean = () => true, maxBytes = Infinity): Listing {
  const listing: Listing = { members: [], links: new Map(), badNames: [], bytes: 0 };
  const visit = (path: string): void => {
    const place = join(top, path);
    if (listing.bytes > maxBytes || !includes(place)) return;
    const stats = lstatSync(place);
    if (stats.isSymbolicLink()) listing.links.set(place, readlinkSync(place));
    if (!stats.isFile() && !stats.isDirectory()) return;
    const mode = stats.mode & 0o777;
    const member: Member = stats.isFile()
      ? { path, type: 'File', mode, size: stats.size }
      : { path, type: 'Directory', mode, size: 0 };
    listing.members.push(member);
    listing.bytes += archivedBytesOf(member);
    for (const name of stats.isFile() ? [] : readdirSync(place, 'buffer').sort(Buffer.compare)) {
      if (isUtf8(name) && !name.includes('\n')) visit(join(path, name.toString()));
      else listing.badNames.push(join(place, name.toString()));
    }
  };
  visit('');
  return listing;
}
