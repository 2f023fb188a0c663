// Terminal escapes, such as colour codes, in text that is shortened or shown.
import { stripVTControlCharacters } from 'node:util';

/** A colour code is far shorter. */
export const LONGEST_ESCAPE = 64;

// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape starts with this one
const UNFINISHED = /\x1b(\[[\d;:?]*)?$/;

/** Also removes one that a cut has left unfinished. */
export function withoutEscapes(text: string): string {
  return stripVTControlCharacters(text.replace(UNFINISHED, ''));
}

/** How much of `kept` is the rest of an escape that begins in `dropped`, which stood right before it. */
export function escapeRestLength(dropped: string, kept: string): number {
  const begun = UNFINISHED.exec(dropped.slice(-LONGEST_ESCAPE));
  const rest = begun && (begun[1] ? /^[\d;:?]*[A-Za-z]/ : /^\[[\d;:?]*[A-Za-z]/).exec(kept);
  return rest?.[0].length ?? 0;
}

/** At most the last `length` characters, never starting inside an escape. */
export function endOf(text: string, length: number): string {
  const kept = text.slice(-length);
  return kept.slice(escapeRestLength(text.slice(0, -length), kept));
}
