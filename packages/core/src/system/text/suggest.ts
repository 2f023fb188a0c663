import { distance } from 'fastest-levenshtein';
import { someOf } from './figures.js';

const NAMES_SHOWN = 25;

const normalize = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The name that was probably meant, whatever the letter case and separators. */
export function closest(typed: string, names: Iterable<string>): string | undefined {
  const word = normalize(typed);
  const letters = (text: string): string => [...text].sort().join('');
  let best: string | undefined;
  let least = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const name of names) {
    // The edit distance is at least the difference in length.
    if (Math.abs(word.length - normalize(name).length) >= least) continue;
    const edits = distance(word, normalize(name));
    // Two swapped letters count as one typo, although their edit distance is 2.
    const typos = edits === 2 && letters(word) === letters(normalize(name)) ? 1 : edits;
    if (typos < least) [best, least] = [name, typos];
  }
  return best;
}

/** What to write instead of a name that is not known. */
export function suggest(typed: string, names: Iterable<string>): string {
  const known = [...new Set(names)];
  const meant = closest(typed, known);
  if (meant)
    return `did you mean "${meant}"?${meant.toLowerCase() === typed.toLowerCase() ? ' Letter case matters.' : ''}`;
  if (known.length === 0) return 'remove it';
  return `write one of: ${someOf(known, NAMES_SHOWN)}`;
}
