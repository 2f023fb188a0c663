import type { CommandResult } from '../../spec/spi/evaluator.js';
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
  const exit = exitCode === null ? 'was ended by a signal' : `exited ${exitCode}`;
  const ending = `${words.join(' ')} ${timedOut ? `did not finish in ${timeoutSeconds} s` : exit}`;
  // Redact before shortening, since a cut could leave part of a secret unredacted.
  const output = [stdout, stderr].map((text) => redactor.text(text).trimEnd().slice(-STREAM_SHOWN));
  return [ending, ...output].filter(Boolean).join('\n');
}
