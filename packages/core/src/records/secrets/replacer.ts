import { cached } from '../../system/data/cached.js';
import { literally } from '../../system/text/literally.js';
import { type Pattern, UNFINISHED } from './pattern.js';

export interface Rule {
  pattern: Pattern;
  marker: string;
}

interface Match {
  end: number;
  marker: string;
}

/** How many characters of a prefix are searched for. Fewer would stop the search at many places with no secret. */
const PREFIX_LENGTH = 4;

/**
 * Replaces, from the left, the longest match at each place. Of equally long ones, the earliest rule wins.
 * One regular expression finds the few places where a match may begin, and only there are the patterns tried.
 */
export class Replacer {
  private readonly prefixes: RegExp;
  private readonly byInitial = new Map<string, Rule[]>();

  constructor(rules: readonly Rule[]) {
    const prefixes = new Set<string>();
    for (const rule of rules) {
      for (const prefix of rule.pattern.prefixes) prefixes.add(prefix.slice(0, PREFIX_LENGTH));
      for (const initial of new Set(rule.pattern.prefixes.map((prefix) => prefix.charAt(0)))) {
        cached(this.byInitial, initial, () => []).push(rule);
      }
    }
    const literals = [...prefixes].sort().map(literally);
    this.prefixes = new RegExp(literals.join('|'), 'g');
  }

  /** With `continues`, more text may follow. `rest` is then the end of the text, from where a match may have begun. */
  replace(text: string, continues: boolean): { settled: string; rest: string } {
    // The search misses a prefix that the end of the text cuts off, so each of the last positions is tried.
    const tail = continues ? text.length - PREFIX_LENGTH + 1 : text.length;
    let settled = '';
    let copied = 0;
    let at = 0;
    while (at < text.length) {
      this.prefixes.lastIndex = at;
      if (at < tail) at = Math.min(tail, this.prefixes.exec(text)?.index ?? tail);
      const match = this.longestMatch(text, at, continues);
      if (match === UNFINISHED) break;
      if (match) {
        settled += text.slice(copied, at) + match.marker;
        copied = match.end;
      }
      at = match?.end ?? at + 1;
    }
    return { settled: settled + text.slice(copied, at), rest: text.slice(at) };
  }

  private longestMatch(text: string, at: number, continues: boolean): Match | typeof UNFINISHED | undefined {
    let longest: Match | undefined;
    for (const { pattern, marker } of this.byInitial.get(text.charAt(at)) ?? []) {
      const end = pattern.endOfMatch(text, at, continues);
      if (end === UNFINISHED) return UNFINISHED;
      if (end > (longest?.end ?? at)) longest = { end, marker };
    }
    return longest;
  }
}
