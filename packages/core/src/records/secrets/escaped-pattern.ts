import { endsWithin, NO_MATCH, type Pattern, UNFINISHED } from './pattern.js';

/** A run of characters that nothing escapes, or one other character. */
const PIECE = /([\w.-]+)|./gsu;

/**
 * Matches a value as it is, and as JSON, a URL, a form or a shell spells it. Programs differ in which characters they
 * escape, so each character may have any of its spellings.
 * @param encode turns a spelling into the form in which the searched text holds it
 */
export function escapedPattern(value: string, encode: (text: string) => string): Pattern {
  const pieces = [...value.matchAll(PIECE)].map(([piece, run]) => (run ? [run] : spellingsOf(piece).map(encode)));
  const [first = [], second = ['']] = pieces;
  return {
    prefixes: first.flatMap((one) => second.map((other) => one + other)),
    endOfMatch(text, start, continues) {
      // One spelling can begin another, as % does %25, so a piece may end in several places.
      let ends = [start];
      for (const spellings of pieces) {
        const next: number[] = [];
        for (const at of ends) {
          for (const spelling of spellings) {
            if (continues && endsWithin(text, at, spelling)) return UNFINISHED;
            if (text.startsWith(spelling, at) && !next.includes(at + spelling.length)) next.push(at + spelling.length);
          }
        }
        if (next.length === 0) return NO_MATCH;
        ends = next;
      }
      return Math.max(...ends);
    },
  };
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Spellings beyond the usual escapes. A shell closes its quotes to write `'`, and a terminal ends lines with CRLF. */
const OTHER_SPELLINGS: Record<string, string[]> = {
  ' ': ['+'],
  "'": [`'\\''`, `'"'"'`],
  '\n': ['\r\n', '%0D%0A'],
};

function spellingsOf(character: string): string[] {
  const percent = Buffer.from(character).toString('hex').replace(/../g, '%$&');
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  const direct = [
    character,
    `\\${character}`,
    percent,
    percent.toUpperCase(),
    units.map((unit) => `\\u${unit}`).join(''),
    units.map((unit) => `\\u${unit.toUpperCase()}`).join(''),
    ...(OTHER_SPELLINGS[character] ?? []),
  ];
  // A tool's output is escaped once more in the harness's JSON, and may be JSON itself.
  return [...new Set(direct.flatMap((spelling) => [spelling, inJson(spelling), inJson(inJson(spelling))]))];
}
