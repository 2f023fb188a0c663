import picomatch from 'picomatch';
import type { Word, WordPart } from 'unbash';
import { statOf } from '../../../system/files/paths.js';
import { from } from '../reads/links.js';
import { type FileAccess, isSafeGlob, type ReadTracker } from '../reads/tracker.js';

const MAX_MATCHES = 20_000;

/** Where a command runs, and how its reads are recorded. */
export interface ShellContext {
  cwd: string;
  /** The variables whose values are known. */
  variables: ReadonlyMap<string, string>;
  tracker: ReadTracker;
  access: FileAccess;
}

/** A word as text, and as a pattern in which all that was quoted is escaped. */
interface Piece {
  text: string;
  pattern: string;
}

const literal = (text: string): Piece => ({ text, pattern: text.replace(/[^\w/. -]/g, '\\$&') });

function joined(pieces: (Piece | undefined)[]): Piece | undefined {
  if (pieces.includes(undefined)) return undefined;
  return { text: pieces.map((piece) => piece?.text).join(''), pattern: pieces.map((piece) => piece?.pattern).join('') };
}

function pieceOf(part: WordPart, context: ShellContext, quoted = false): Piece | undefined {
  const variable = (name: string): Piece | undefined => {
    const value = name === 'PWD' ? context.cwd : context.variables.get(name);
    return value === undefined || (!quoted && /[\s*?[]/.test(value)) ? undefined : literal(value);
  };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return literal(part.value);
    case 'AnsiCQuoted':
      return part.value.includes('\0') ? undefined : literal(part.value);
    case 'Glob':
      // Shells differ from picomatch, and from each other, in what a bracket matches. `?` covers them all.
      return part.parts?.some(({ type }) => type !== 'Literal')
        ? undefined
        : { text: part.value, pattern: part.kind === 'star' ? '*' : '?' };
    case 'DoubleQuoted':
      return joined(part.parts.map((child) => pieceOf(child, context, true)));
    case 'SimpleExpansion':
      return variable(part.text.slice(1));
    case 'ParameterExpansion':
      return part.prefix || part.index || part.operation ? undefined : variable(part.parameter);
    default:
      return undefined;
  }
}

/** The arguments that a word becomes. Undefined when only running the command would tell. */
export function expand(word: Word, context: ShellContext): string[] | undefined {
  let piece = word.parts ? joined(word.parts.map((part) => pieceOf(part, context))) : literal(word.value);
  if (piece && word.text.startsWith('~')) {
    const home = /^~(\/|$)/.test(word.text) ? context.variables.get('HOME') : undefined;
    if (home === undefined) return undefined;
    piece = joined([literal(home), { text: piece.text.slice(1), pattern: piece.pattern.slice(2) }]);
  }
  // Bash also expands a tilde in what looks like an assignment.
  if (!piece || /^\w+=(.*:)?~/.test(word.text)) return undefined;
  if (!word.parts?.some(({ type }) => type === 'Glob')) return [piece.text];
  const matches = matchesOf(piece.pattern, context);
  return matches?.length === 0 ? [piece.text] : matches;
}

/** Expands a glob, and records a listing of each folder in which the shell would look for a match. */
function matchesOf(pattern: string, { cwd, tracker, access }: ShellContext): string[] | undefined {
  let paths = [''];
  const segments = pattern.split('/');
  for (const [index, segment] of segments.entries()) {
    const end = index === segments.length - 1 ? '' : '/';
    if (!/[*?]/.test(segment.replace(/\\./gs, ''))) {
      paths = paths.map((path) => path + segment.replace(/\\(.)/gs, '$1') + end);
      continue;
    }
    // In zsh `**` descends, and in older shells `.*` matches `..`.
    const matches = isSafeGlob(segment) && !segment.includes('**') && picomatch(segment, { flags: 's' });
    if (!matches || (end && /^\.[*?]+$/.test(segment))) return undefined;
    paths = paths.flatMap((path) => {
      const folder = tracker.links.resolve(from(cwd, path));
      tracker.path(folder, access, true);
      tracker.checkVolatile(folder, access);
      const names = tracker.entriesOf(folder, access).map(({ name }) => name);
      return names.filter((name) => matches(name)).map((name) => path + name + end);
    });
    if (paths.length > MAX_MATCHES) return undefined;
  }
  return paths.filter((path) => statOf(tracker.links.resolve(from(cwd, path))));
}
