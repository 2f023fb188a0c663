import { endsWithin, NO_MATCH, type Pattern, UNFINISHED } from './pattern.js';

/** A shorter piece of base64 could stand in other text by chance. */
const SHORTEST_CODE = 7;
/** A line's end as it is, escaped in JSON, or turned into a space by a shell. */
const LINE_ENDS = ['\n', '\r', '\\', ' '];
/** Room for a line's end, and for the indentation and number of the next line. */
const LONGEST_GAP = 32;
/** How many characters must match after a line break, to find where the base64 continues. */
const LOOKAHEAD = 4;
const QUOTE = '"'.charCodeAt(0);

/** Match a value in base64 of either alphabet, wherever it stands in the encoded data and wherever lines are wrapped. */
export function base64Patterns(value: string): Pattern[] {
  const bytes = Buffer.from(value);
  // Three bytes make four characters, so the code depends on how many bytes come before the value. A character at
  // either end that also holds bits of a neighbouring byte is left out.
  const within = [0, 1, 2].map((before) =>
    Buffer.concat([Buffer.alloc(before), bytes])
      .toString('base64')
      .slice(Math.ceil((before * 8) / 6), Math.floor(((before + bytes.length) * 8) / 6)),
  );
  const codes = [bytes.toString('base64'), ...within]
    .filter((code) => code.length >= SHORTEST_CODE)
    .flatMap((code) => [code, code.replaceAll('+', '-').replaceAll('/', '_')]);
  return [...new Set(codes)].map(wrappedPattern);
}

function wrappedPattern(code: string): Pattern {
  return {
    prefixes: [
      code,
      ...[1, 2, 3].flatMap((cut) =>
        LINE_ENDS.map((end) => code.slice(0, cut) + (end === ' ' ? end + code.slice(cut) : end)),
      ),
    ],
    endOfMatch(text, start, continues) {
      let at = start;
      for (let matched = 0; matched < code.length; matched++, at++) {
        if (at === text.length) return continues ? UNFINISHED : NO_MATCH;
        if (text.charCodeAt(at) === code.charCodeAt(matched)) continue;
        if (matched === 0 || !LINE_ENDS.includes(text.charAt(at))) return NO_MATCH;
        at = afterGap(text, at, code.slice(matched, matched + LOOKAHEAD), continues);
        if (at < 0) return at;
        // Here the whole code follows the gap, so its real match starts there, unless that character is the r of `\r`.
        if (matched === 1 && text[at - 1] === code[0] && text[at - 2] !== '\\') return NO_MATCH;
      }
      return at;
    },
  };
}

/** The position of `next` after the line break at `from`, or else NO_MATCH or UNFINISHED. */
function afterGap(text: string, from: number, next: string, continues: boolean): number {
  const last = from + (text[from] === ' ' ? 1 : LONGEST_GAP);
  const initial = next.charCodeAt(0);
  for (let at = from + 1; at <= last; at++) {
    if (at === text.length) return continues ? UNFINISHED : NO_MATCH;
    const found = text.charCodeAt(at);
    // A gap never passes a quote, which may end a JSON string.
    if (found === QUOTE) break;
    if (found !== initial) continue;
    if (text.startsWith(next, at)) return at;
    if (continues && endsWithin(text, at, next)) return UNFINISHED;
  }
  return NO_MATCH;
}
