/** Says how a command ended, as in `npm test exited 1`. */
export function describeEnding(
  words: readonly string[],
  { exitCode, timedOut }: { exitCode: number | null; timedOut: boolean },
  timeoutSeconds: number,
): string {
  const exit = exitCode === null ? 'was ended by a signal' : `exited ${exitCode}`;
  return `${words.join(' ')} ${timedOut ? `did not finish in ${timeoutSeconds} s` : exit}`;
}
