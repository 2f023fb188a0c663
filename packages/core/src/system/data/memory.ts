import { MAX_LINE_VALUES, MIB } from '../text/bounds.js';
import { sizeOfJson } from './size.js';

/** About what an empty object takes, which JSON spells in two bytes. */
const BYTES_PER_VALUE = 64;
const GC_AFTER_BYTES = 4 * MIB;

export function isTooDense(line: string): boolean {
  return line.length > MAX_LINE_VALUES && sizeOfJson(line).values > MAX_LINE_VALUES;
}

/** Roughly the bytes that a line takes once it is parsed. */
export function parsedSize(line: string): number {
  return line.length + BYTES_PER_VALUE * sizeOfJson(line).values;
}

let bytesSinceGc = 0;

/**
 * Collects garbage after long lines, if the process offers `gc`, as the `bench` command does. Handling a long line
 * leaves several copies of it, and V8 would let hundreds of megabytes of them pile up.
 */
export function collectGarbageAfter(line: string): void {
  if (line.length < MIB) return;
  bytesSinceGc += line.length;
  if (bytesSinceGc < GC_AFTER_BYTES) return;
  bytesSinceGc = 0;
  globalThis.gc?.();
}
