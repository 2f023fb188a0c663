import type { BytePath } from '../../system/files/manifest.js';

const HEADER_BYTES = 12;
/** The times, inode, mode, owner and size with which an entry begins. */
const STAT_BYTES = 40;
const MODE_OFFSET = 24;
const HAS_EXTENDED_FLAGS = 0x4000;

export interface IndexEntry {
  path: BytePath;
  /** The entry's mode, object and flags, which `git status` leaves unchanged when it rewrites the index. */
  staged: string;
}

/**
 * Reads git's index, as `man gitformat-index` describes it. Asking git would cost a process in every trial.
 * @returns undefined for a file that is no index of version 2, 3 or 4
 */
export function readIndex(index: Buffer): IndexEntry[] | undefined {
  // The file does not say whether its object names are SHA-1 or SHA-256.
  return entriesOf(index, 20) ?? entriesOf(index, 32);
}

function entriesOf(index: Buffer, hashBytes: number): IndexEntry[] | undefined {
  if (index.length < HEADER_BYTES || index.toString('latin1', 0, 4) !== 'DIRC') return undefined;
  const version = index.readUInt32BE(4);
  if (version < 2 || version > 4) return undefined;
  const entries: IndexEntry[] = [];
  let start = HEADER_BYTES;
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flagsAt = start + STAT_BYTES + hashBytes;
    if (flagsAt + 4 > index.length) return undefined;
    const flags = index.readUInt16BE(flagsAt);
    const flagsEnd = flagsAt + (flags & HAS_EXTENDED_FLAGS ? 4 : 2);
    const { kept, nameAt } =
      version === 4 ? sharedStart(index, flagsEnd, entries.at(-1)?.path ?? '') : { kept: '', nameAt: flagsEnd };
    const end = index.indexOf(0, nameAt);
    const path = kept + index.toString('latin1', nameAt, end);
    if (end < 0 || path === '' || path.length !== (flags & 0xfff)) return undefined;
    const mode = index.toString('hex', start + MODE_OFFSET, start + MODE_OFFSET + 4);
    entries.push({ path, staged: mode + index.toString('hex', start + STAT_BYTES, flagsEnd) });
    // Before version 4, zeros fill each entry up to a multiple of eight bytes.
    start = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return entries;
}

/** In version 4 a path begins with how many bytes to drop from the end of the one before it. */
function sharedStart(index: Buffer, at: number, previous: BytePath): { kept: BytePath; nameAt: number } {
  let nameAt = at;
  let dropped = -1;
  for (let byte = 0x80; byte & 0x80; dropped = (dropped + 1) * 128 + (byte & 0x7f)) byte = index[nameAt++] ?? 0;
  return { kept: previous.slice(0, previous.length - dropped), nameAt };
}
