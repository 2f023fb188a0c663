import type { CommandResult } from '../../spec/spi/evaluator.js';
import { describeEnding } from '../../system/processes/ending.js';
import { endOf } from '../../system/text/escapes.js';
import type { Trial } from '../context/trial.js';

const STREAM_SHOWN = 2000;

/** How a command failed, and on further lines the end of what it printed. Undefined when it exited 0 in time. */
export function failureOf(
  { redactor }: Trial,
  words: readonly string[],
  { exitCode, timedOut, stdout, stderr }: CommandResult,
  timeoutSeconds: number,
): string | undefined {
  if (exitCode === 0 && !timedOut) return undefined;
  const ending = describeEnding(words, { exitCode, timedOut }, timeoutSeconds);
  // Redact before shortening, since a cut could leave part of a secret unredacted.
  const output = [stdout, stderr].map((text) => endOf(redactor.text(text).trimEnd(), STREAM_SHOWN));
  return [ending, ...output].filter(Boolean).join('\n');
}
