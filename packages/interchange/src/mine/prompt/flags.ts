import type { FileEdit } from '../git/change.js';
import { codeOfLines, evenSpaces, hasWord, stringsIn, tellingLines } from './code.js';

const QUOTE_LENGTH = 16;
const TEXT_LENGTH = 6;
const FEW_WORDS = 3;
/** What stands for a value in a format or a template, and an escape, whose spelling may differ in a test. */
const GAP = /\$?\{[^{}]*\}|%[-+#\d.]*[a-zA-Z]|\\./;

/** A reason to read a task before it is used. */
export interface Flag {
  tag: 'quotes-fix' | 'exact-text' | 'short-prompt';
  reason: string;
}

/** The lines of the fix that the text has. A line that only declares or imports a name is an interface, and no answer. */
export function quotesOf(text: string, edits: readonly FileEdit[]): string[] {
  const said = evenSpaces(text);
  return edits
    .filter(({ role }) => role === 'source')
    .flatMap(({ path, after, added }) => {
      const isCode = (line: string): boolean => /[=(]|\breturn\b/.test(codeOfLines(path, after, [line]));
      return added.filter((line) => {
        const [quote] = tellingLines([line.replace(/[;{]\s*$/, '')], QUOTE_LENGTH);
        const isDeclaration = /^\s*(export |pub |async )*(def|class|function|func|fn)\b.*[:{]\s*$/.test(line);
        return quote && said.includes(quote) && !isDeclaration && isCode(line);
      });
    })
    .map(evenSpaces);
}

/** The fixed parts of strings, between the places where values go. */
function piecesOf(strings: readonly string[]): string[] {
  return strings
    .flatMap((string) => string.split(GAP))
    .map((piece) => piece.replace(/^\W+|\W+$/g, ''))
    .filter((piece) => piece.length >= TEXT_LENGTH);
}

const addedStrings = ({ path, after, added }: FileEdit): string[] => stringsIn(path, after, added);
const isPhrase = (piece: string): boolean => piece.includes(' ');

/** The texts that the new tests expect and that come from a string of the fix. */
function expectedTexts(edits: readonly FileEdit[]): string[] {
  const fix = edits.filter(({ role }) => role === 'source');
  const tests = edits.filter(({ role }) => role === 'test');
  const ofFix = piecesOf(fix.flatMap(addedStrings));
  const ofTests = piecesOf(tests.flatMap(addedStrings));
  // Snapshots, golden files and regular expressions hold their texts outside strings.
  const testText = tests.flatMap(({ added }) => added).join('\n');
  const patterns = piecesOf([...testText.matchAll(/[(,] ?\/([^/\n]+)\//g)].map(([, pattern = '']) => pattern));

  const whole = ofFix.filter((piece) =>
    /\W/.test(piece) ? testText.includes(piece) : ofTests.some((text) => hasWord(text, piece)),
  );
  const inPart = [...ofTests, ...patterns].filter(
    (piece) => isPhrase(piece) && ofFix.some((text) => text.includes(piece)),
  );
  // A message that the fix rewords keeps some of its old phrases, and what is new may be only a colon and a value.
  const kept = fix.flatMap((edit) =>
    piecesOf(addedStrings(edit).filter((string) => !edit.before.includes(string))).filter(
      (piece) => isPhrase(piece) && edit.before.includes(piece),
    ),
  );
  const reworded = ofTests.filter((text) => kept.some((piece) => text.includes(piece)));
  return [...new Set([...whole, ...inPart, ...reworded])];
}

/** @param isInParent whether the repository had the text before the commit */
export async function flagsOf(
  { request, prompt }: { request: string; prompt: string },
  edits: readonly FileEdit[],
  isInParent: (text: string) => Promise<boolean>,
): Promise<Flag[]> {
  const flags: Flag[] = [];
  const [quote] = quotesOf(request, edits);
  if (quote) flags.push({ tag: 'quotes-fix', reason: `the prompt quotes the fix: ${quote}` });
  for (const text of expectedTexts(edits)) {
    if (prompt.includes(text) || (await isInParent(text))) continue;
    flags.push({ tag: 'exact-text', reason: `the tests expect a text that only the fix has: ${JSON.stringify(text)}` });
    break;
  }
  const withoutKind = request.replace(/^\w+(\(.*?\))?!?:\s*/, '');
  if (withoutKind.split(/\s+/).length <= FEW_WORDS)
    flags.push({ tag: 'short-prompt', reason: `the prompt says no more than ${JSON.stringify(request)}` });
  return flags;
}
