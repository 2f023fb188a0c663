export const NO_MATCH = -1;
/** The text ends before it shows whether the pattern matches, or how far. */
export const UNFINISHED = -2;

/** A secret to look for in text. */
export interface Pattern {
  /** Every match begins with one of these. Only their first four characters count. */
  prefixes: string[];
  /**
   * Where the longest match that begins at `start` ends, or NO_MATCH.
   * @param continues more text may follow, so the answer may be UNFINISHED
   */
  endOfMatch(text: string, start: number, continues: boolean): number;
}

export function exactPattern(word: string): Pattern {
  return {
    prefixes: [word],
    endOfMatch(text, start, continues) {
      if (text.startsWith(word, start)) return start + word.length;
      return continues && endsWithin(text, start, word) ? UNFINISHED : NO_MATCH;
    },
  };
}

/** Whether the text ends partway through `word`, if that begins at `start`. */
export function endsWithin(text: string, start: number, word: string): boolean {
  return text.length - start < word.length && word.startsWith(text.slice(start));
}
