import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { numberedEvents } from '@bench/core/records';
import type { PackedTrial, ReportData, ShownEvent, StoredPage, Trial } from './data.js';
import { shownEvent } from './events.js';
import { readEvidence } from './evidence.js';
import { readableJson } from './text.js';
import type { RunNames } from './trials.js';

const EVIDENCE_BYTES = 16 * 2 ** 20;
/** Small enough to unpack on a click, and large enough to compress well. */
const PACK_LENGTH = 256 * 1024;
/** Larger events would take too much memory, here and in the browser. */
const LARGEST_WHOLE_BYTES = 32 * 2 ** 20;
/** After this many whole trials did not fit, no more are tried. */
const MAX_MISFITS = 20;

/** How much of a trial is kept: characters of a text, and events at each end of the transcript. */
const SHORT = { evidence: 20_000, text: 2_000, events: 750 };
const WHOLE = { evidence: 2 ** 23, text: Number.POSITIVE_INFINITY, events: Number.POSITIVE_INFINITY };

/**
 * The trials' evidence as gzip in base64, which the page unpacks only when a trial is opened. Trials go in cut short,
 * and then whole, until `room` bytes are used.
 */
export async function packEvidence(
  data: ReportData,
  names: RunNames,
  room = EVIDENCE_BYTES,
): Promise<Pick<StoredPage, 'packed'> & { packs: string[] }> {
  const packer = new Packer(names, room);
  const [failures, passes, repeatedFailures, repeatedPasses] = inPackingOrder(data);
  const cutFailures = await packer.addShort(failures);
  const cutPasses = await packer.addShort(passes);
  await packer.addWhole(cutFailures);
  await packer.addWhole(await packer.addShort(repeatedFailures));
  await packer.addWhole([...cutPasses, ...(await packer.addShort(repeatedPasses))]);
  return packer;
}

/** Each cell's first trial of each standing comes before the repeats, and in both groups unaudited passes come last. */
function inPackingOrder({ results, history }: ReportData): [string[], string[], string[], string[]] {
  const cells: Trial[][] = [
    ...(results?.tasks ?? []).flatMap((task) => task.cells.map((cell) => cell?.trials ?? [])),
    ...(history?.regressions ?? []).map(({ trials }) => trials.map(({ trial }) => trial)),
  ];
  const groups: ReturnType<typeof inPackingOrder> = [[], [], [], []];
  for (const trials of cells) {
    const seen = new Set<string>();
    for (const { id, standing, audited } of trials) {
      groups[(seen.has(standing) ? 2 : 0) + (standing === 'passed' && !audited ? 1 : 0)]?.push(id);
      seen.add(standing);
    }
  }
  return groups;
}

class Packer {
  readonly packs: string[] = [];
  readonly packed: StoredPage['packed'] = {};
  private misfits = 0;

  constructor(
    private readonly names: RunNames,
    private left: number,
  ) {}

  /** @returns the ids of those that were cut */
  async addShort(ids: string[]): Promise<string[]> {
    const cut: string[] = [];
    let [pending, length]: [string[], number] = [[], 0];
    const flush = (): void => {
      if (pending.length > 0) this.left -= this.packs[this.packs.push(packOf(pending)) - 1]?.length ?? 0;
      [pending, length] = [[], 0];
    };
    const add = async (id: string): Promise<void> => {
      const trial = await readPacked(this.names.trialDir(id), SHORT);
      const json = readableJson(trial);
      this.packed[id] = [this.packs.length, pending.push(json) - 1];
      if (isCut(trial)) cut.push(id);
      length += json.length;
      if (length >= PACK_LENGTH) flush();
      for (const { hop } of trial.details?.hops ?? []) await add(`${id}/healing/${hop}`);
    };
    for (const id of ids) if (this.left > 0 && !this.packed[id]) await add(id);
    flush();
    return cut;
  }

  async addWhole(ids: string[]): Promise<void> {
    for (const id of ids) {
      if (this.left <= 0 || this.misfits === MAX_MISFITS) return;
      const dir = this.names.trialDir(id);
      const sizes = ['events.jsonl', 'stdout.log'].map(
        (name) => statSync(join(dir, name), { throwIfNoEntry: false })?.size ?? 0,
      );
      // The outputs of a run of release 1 are in its raw log.
      if (Math.max(...sizes) > LARGEST_WHOLE_BYTES) continue;
      const pack = packOf([readableJson(await readPacked(dir, WHOLE))]);
      if (pack.length > this.left) this.misfits++;
      else {
        this.packed[id] = [this.packs.push(pack) - 1, 0];
        this.left -= pack.length;
      }
    }
  }
}

function packOf(trials: string[]): string {
  return gzipSync(`[${trials.join(',')}]`).toString('base64');
}

async function readPacked(trialDir: string, kept: typeof SHORT): Promise<PackedTrial> {
  const events = await eventsAtEnds(trialDir, kept).catch(() => null);
  return { ...(await readEvidence(trialDir, kept.evidence)), events };
}

async function eventsAtEnds(trialDir: string, kept: typeof SHORT): Promise<ShownEvent[]> {
  const start: ShownEvent[] = [];
  const end: ShownEvent[] = [];
  let gap = 0;
  for await (const event of numberedEvents(trialDir)) {
    const shown = shownEvent(event, kept.text);
    // A copy, since a slice would keep all of a long text in memory.
    (start.length < kept.events ? start : end).push(isCut(shown) ? structuredClone(shown) : shown);
    if (end.length > kept.events && end.shift()) gap++;
  }
  if (end[0] && gap > 0) end[0].gap = gap;
  return [...start, ...end];
}

/** Whether it holds a text of which only the ends are kept, or a gap. */
function isCut(data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return ('start' in data && 'end' in data) || 'gap' in data || Object.values(data).some(isCut);
}
