import { CST, Lexer, type LineCounter, Parser } from 'yaml';
import { excessOf, MAX_VALUES } from './size.js';
import { YamlTooLarge } from './yaml-fault.js';

/** Tokens are keys, values, punctuation, spaces, line ends and comments. A string of any length is one value. */
const MAX_TOKENS = 10 * MAX_VALUES;
/** Besides its lists and mappings, the parser holds the document and the scalar that it is reading. */
const OTHERS_ON_STACK = 2;

const KEYS_AND_VALUES = new Set([
  ...['scalar', 'single-quoted-scalar', 'double-quoted-scalar', 'alias'],
  ...['flow-seq-start', 'flow-map-start'],
]);

/**
 * Parses a text piece by piece, so that one which is far too large or deep is refused before it has cost much time.
 * @param anyLength only the depth is limited
 * @throws YamlTooLarge
 */
export function tokensOf(text: string, lines: LineCounter, { anyLength = false } = {}): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let count = 0;
  let keysAndValues = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (!anyLength) {
      count++;
      if (KEYS_AND_VALUES.has(CST.tokenType(lexeme) ?? '')) keysAndValues++;
    }
    // At least half of `keysAndValues` are values.
    const excess = excessOf({ values: keysAndValues / 2, depth: parser.stack.length - OTHERS_ON_STACK });
    if (excess) throw new YamlTooLarge(parser.offset, excess);
    if (count > MAX_TOKENS) {
      throw new YamlTooLarge(
        parser.offset,
        `has more than the limit of ${MAX_TOKENS} YAML tokens, spaces and comments included`,
      );
    }
  }
  return [...tokens, ...parser.end()];
}
