import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ResolvedTask } from '@bench/core/plan';
import { readResult, removeRelayed, type TrialResult, writeDocument, writeReport } from '@bench/core/records';
import { BenchError, messageOf, removeFolder, textOrEmpty } from '@bench/core/system';
import { type RunContext, settleSnapshot } from '@bench/core/trial';
import { labelOf } from '@bench/runner';
import { archivedBytesOf, type Member, packArchive, unpackArchive } from './archive.js';
import { inMib, MAX_EVIDENCE_BYTES } from './limits.js';
import { list } from './listing.js';

const RESULT = 'result.json';
const LEFT_OUT_FILE = 'left-out.txt';
/** Packed first: the verdict, then what regrading and baselines need. Other files follow, smallest first. */
const PRIORITY_FILES = [RESULT, 'metrics.json', 'snapshot.snap', 'changes.patch', 'changes.stat.json', 'events.jsonl'];
/** Allowed beyond the limit when unpacking, for `left-out.txt` and a `result.json` that is itself too large. */
const SLACK_BYTES = 192 * 2 ** 20;

/** Packs a trial's folder as one blob. A file that does not fit is left out whole, and listed in `left-out.txt`. */
export function packEvidence(trialDir: string, maxBytes = MAX_EVIDENCE_BYTES): Promise<Buffer> {
  const rank = ({ path, type }: Member): number =>
    type === 'Directory' ? -1 : PRIORITY_FILES.includes(path) ? PRIORITY_FILES.indexOf(path) : PRIORITY_FILES.length;
  const kept: Member[] = [];
  const lines: string[] = [];
  let room = maxBytes;
  for (const member of list(trialDir).members.sort((a, b) => rank(a) - rank(b) || a.size - b.size)) {
    if (rank(member) > 0 && archivedBytesOf(member) > room) lines.push(`${member.path}\t${member.size} bytes\n`);
    else {
      kept.push(member);
      room -= archivedBytesOf(member);
    }
  }
  if (lines.length > 0) {
    const heading = `These files were left out, since ${inMib(maxBytes)} of a trial's evidence can come back from a worker:\n`;
    writeFileSync(join(trialDir, LEFT_OUT_FILE), [heading, ...lines].join(''));
    kept.push({ path: LEFT_OUT_FILE, type: 'File', mode: 0o644, size: 0 });
  }
  return packArchive(trialDir, kept);
}

/**
 * Creates the trial's folder with one rename, so that `result.json` is never there without its evidence.
 * @throws BenchError for an archive that is damaged, that would write elsewhere, or that belongs to another trial
 */
export async function unpackEvidence(
  evidence: Buffer,
  { context, task, number, trialDir }: { context: RunContext; task: ResolvedTask; number: number; trialDir: string },
): Promise<{ result: TrialResult; leftOut: string[] }> {
  mkdirSync(dirname(trialDir), { recursive: true });
  const scratch = mkdtempSync(join(dirname(trialDir), '.arriving-'));
  const dir = join(scratch, 'trial');
  const name = labelOf({ task, number });
  try {
    await unpackArchive(evidence, dir, MAX_EVIDENCE_BYTES + SLACK_BYTES);
    const sent = readResult(dir);
    const sender = `${sent.task_id}/${sent.arm}/${sent.trial}`;
    if (sender !== name) throw new Error(`it is that of ${sender}`);
    const result = await settleSnapshot(context, task, sent, dir);
    if (result !== sent) await rewriteResult(dir, result);
    const leftOut = textOrEmpty(join(dir, LEFT_OUT_FILE)).match(/^.+(?=\t)/gm) ?? [];
    removeRelayed(trialDir);
    renameSync(dir, trialDir);
    return { result, leftOut };
  } catch (cause) {
    throw new BenchError(`the evidence of ${name} cannot be taken from its worker: ${messageOf(cause)}`, { cause });
  } finally {
    removeFolder(scratch);
  }
}

export async function rewriteResult(trialDir: string, result: TrialResult): Promise<void> {
  await writeDocument(join(trialDir, RESULT), result);
  await writeReport(trialDir, result);
}
