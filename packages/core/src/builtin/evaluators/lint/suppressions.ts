const CONTEXT_LENGTH = 500;

/** The suppression with its line, and the rest of a block comment. */
function surroundings(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - CONTEXT_LENGTH), at);
  const after = text.slice(at, at + CONTEXT_LENGTH);
  const end = after.indexOf('\n', after.startsWith('/*') ? after.indexOf('*/') : 0);
  return (before.slice(before.lastIndexOf('\n') + 1) + (end < 0 ? after : after.slice(0, end))).trim();
}

/** Disables each suppression comment that the agent added, by misspelling it. No line or column moves. */
export function withoutNewSuppressions(text: string, given: string, suppression: RegExp): string {
  const allowed = new Map<string, number>();
  for (const { index } of given.matchAll(suppression)) {
    const key = surroundings(given, index);
    allowed.set(key, (allowed.get(key) ?? 0) + 1);
  }
  return text.replace(suppression, (found: string, _keyword: string, index: number) => {
    const key = surroundings(text, index);
    const left = allowed.get(key) ?? 0;
    allowed.set(key, left - 1);
    return left > 0 ? found : `${found.slice(0, -1)}_`;
  });
}
