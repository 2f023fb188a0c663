import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Results, Trial } from './data.js';
import { readEvidence } from './evidence.js';
import { readableJson } from './text.js';

/** Small enough to unpack on a click, and large enough to compress well. */
const PACK_LENGTH = 256 * 1024;
const LONGEST_TEXT = 50_000;
const EVIDENCE_BYTES = 16 * 1024 * 1024;

/**
 * The trials' evidence as gzip in base64, which the page unpacks only when a trial is opened. Sets each packed trial's
 * `evidence` to its position, and stops once `room` bytes are used.
 */
export async function packEvidence({ tasks, runs }: Results, room = EVIDENCE_BYTES): Promise<string[]> {
  const packs: string[] = [];
  let left = room;
  let pending: string[] = [];
  let length = 0;
  const flush = (): void => {
    const pack = gzipSync(`[${pending.join(',')}]`).toString('base64');
    packs.push(pack);
    left -= pack.length;
    pending = [];
    length = 0;
  };
  const cells = tasks.flatMap((task) => task.cells.map((cell) => cell?.trials ?? []));
  for (const trial of inPackingOrder(cells)) {
    if (left <= 0) break;
    const json = readableJson(await readEvidence(join(runs[trial.run]?.dir ?? '', trial.dir)), LONGEST_TEXT);
    trial.evidence = [packs.length, pending.push(json) - 1];
    length += json.length;
    if (length >= PACK_LENGTH) flush();
  }
  if (pending.length > 0) flush();
  return packs;
}

/** Packing order: each cell's first trial of each standing, then the repeats. In both groups, unaudited passes last. */
function inPackingOrder(cells: Trial[][]): Trial[] {
  const ranked = cells.flatMap((trials) => {
    const seen = new Set<string>();
    return trials.map((trial) => {
      const repeat = seen.has(trial.standing);
      seen.add(trial.standing);
      return { trial, rank: (repeat ? 2 : 0) + (trial.standing === 'passed' && !trial.audited ? 1 : 0) };
    });
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ trial }) => trial);
}
