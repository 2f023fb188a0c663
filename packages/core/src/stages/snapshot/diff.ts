import { preview } from '../../system/text/digest.js';
import type { Snapshot } from './format.js';

/** The time of a diff grows with the square of its edits. */
const MAX_EDITS = 3000;
const MAX_CHARACTERS = 100_000;

/** A unified diff of the two bodies. */
export async function diffOf(name: string, baseline: Snapshot, received: Snapshot): Promise<string> {
  const { createTwoFilesPatch } = await import('diff');
  const options = { context: 3, maxEditLength: MAX_EDITS };
  const patch = createTwoFilesPatch(name, 'snapshot.snap', baseline.body, received.body, undefined, undefined, options);
  const hint = `compare ${name} with the trial's snapshot.snap`;
  if (patch === undefined) return `More than ${MAX_EDITS} lines differ: ${hint}.\n`;
  const diff = patch.slice(patch.indexOf('--- '));
  return diff.length > MAX_CHARACTERS ? `${preview(diff, MAX_CHARACTERS)}\nThe diff is cut here: ${hint}.\n` : diff;
}
