import { Untranslatable } from './draft.js';

/** Python's `re` flags. ASCII and UNICODE are accepted and change nothing. */
export const FLAGS = { i: 2, m: 8, s: 16, u: 32, a: 256 };

export const START = '(?<![\\s\\S])';
export const END = '(?![\\s\\S])';

const INLINE_FLAGS = /^\(\?([a-zA-Z]+)\)/;
const TOKEN =
  /\\x\w\w|\\u\w{4}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<\w+>|\(\?P=\w+\)|\(\?#[^)]*\)|\(\?[a-zA-Z-]+[:)]|\{,\d*\}|./gsu;
const CLASS_ITEM = /\\x\w\w|\\u\w{4}|\\.|(\p{L}(?:-\p{L})?)/gsu;

const otherCase = (text: string): string => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase());

function flagsOf(pattern: string, given: number): number {
  const inline = INLINE_FLAGS.exec(pattern)?.[1] ?? '';
  const known = Object.entries(FLAGS);
  const unknown = known.reduce((left, [, bit]) => left & ~bit, given);
  if (unknown || [...inline].some((letter) => !(letter in FLAGS))) {
    throw new Untranslatable(`the pattern ${pattern} has a flag that JavaScript lacks`);
  }
  return known.reduce((flags, [letter, bit]) => (inline.includes(letter) ? flags | bit : flags), given);
}

export const ignoresCase = (pattern: string, flags: number): boolean => Boolean(flagsOf(pattern, flags) & FLAGS.i);

/**
 * A Python pattern as a JavaScript one that has its flags spelled out, and means the same with or without `m`.
 * `caseIgnored` says that the evaluator will ignore case itself.
 */
export function patternOf(pattern: string, given = 0, caseIgnored = false): string {
  const flags = flagsOf(pattern, given);
  const fold = Boolean(flags & FLAGS.i) && !caseIgnored;
  const spelled = new Map([
    ['^', flags & FLAGS.m ? '(?<![^\\n])' : START],
    ['$', flags & FLAGS.m ? '(?![^\\n])' : `(?=\\n?${END})`],
    ['.', flags & FLAGS.s ? '[\\s\\S]' : '.'],
    ['\\A', START],
    ['\\Z', END],
  ]);
  const unsupported = new Untranslatable(`the pattern ${pattern} has no equal in JavaScript`);

  const source = pattern.replace(INLINE_FLAGS, '').replace(TOKEN, (token) => {
    // JavaScript would read these escapes as plain letters.
    if (/\\[aNU]/.test(token.replaceAll('\\\\', '')) || /^\(\?[a-zA-Z-]+[:)]/.test(token)) throw unsupported;
    if (token.startsWith('(?P<')) return token.replace('P', '');
    if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith('(?#')) return '';
    if (token.startsWith('{,')) return `{0${token.slice(1)}`;
    if (token.startsWith('[')) {
      const escaped = token.replace(/^(\[\^?)\]/, '$1\\]');
      return fold ? escaped.replace(CLASS_ITEM, (item, letters) => (letters ? item + otherCase(item) : item)) : escaped;
    }
    if (fold && /^\\[1-9]/.test(token)) throw unsupported;
    if (fold && /^\p{L}$/u.test(token) && otherCase(token).length === 1) return `[${token}${otherCase(token)}]`;
    return spelled.get(token) ?? token;
  });
  try {
    new RegExp(source);
  } catch {
    throw unsupported;
  }
  return source || '(?:)';
}
