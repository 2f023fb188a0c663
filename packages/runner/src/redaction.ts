import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Redactor } from '@bench/core/records';

/** `[start, end]` in a line. */
type Span = [number, number];

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with the escape character
const COLOUR = /\x1b\[[\d;]*m/g;
/** Matches a dotted id without a trailing full stop, and then each of its parts, as in `ARM.SUITE`. */
const WORDS = [/[\w-]+(?:\.+[\w-]+)*/g, /[\w-]+/g];
const ONE_WORD = /^[\w-]+(?:\.+[\w-]+)*$/;
const PATH = /[^\s"'`,;:=()[\]<>]+/g;
const LONGEST_PATH = 4096;

/** Ids and paths that are to be shown as they are, although a secret's value may be part of them. */
export class Names {
  private readonly words = new Set<string>();
  private readonly phrases = new Set<string>();
  private readonly unread: Iterable<string | null | undefined>[] = [];

  /** The names are read only once some text holds a secret, so a generator may do costly work to find them. */
  add(names: Iterable<string | null | undefined>): this {
    this.unread.push(names);
    return this;
  }

  /** Where the names occur in a line. An id matches only as a whole word. */
  spansIn(line: string): Span[] {
    for (const names of this.unread.splice(0)) {
      for (const name of names) if (name) (ONE_WORD.test(name) ? this.words : this.phrases).add(name);
    }
    const spans = WORDS.flatMap((word) => [...line.matchAll(word)])
      .filter(([word]) => this.words.has(word))
      .map(({ 0: word, index }): Span => [index, index + word.length]);
    for (const phrase of this.phrases) {
      for (let at = line.indexOf(phrase); at >= 0; at = line.indexOf(phrase, at + 1))
        spans.push([at, at + phrase.length]);
    }
    return spans;
  }
}

/**
 * Redacts all but the given names and the paths that exist. With the password `postgres`, the task `postgres-fix` and
 * the file `tasks/postgres.yaml` stay as they are. A secret is left only where it lies wholly inside such a name.
 */
export class NameKeepingRedactor {
  /** @param folder where relative paths start */
  constructor(
    private readonly redactor: Redactor,
    private readonly folder: string,
    private readonly names = new Names(),
  ) {}

  text(text: string): string {
    const redacted = this.redactor.text(text);
    if (redacted === text) return text;
    const lines = text.split('\n');
    return this.isCleanCut(lines, redacted, '\n') ? lines.map((line) => this.line(line)).join('\n') : redacted;
  }

  /** A copy of JSON data with every string redacted, keys included. */
  data(data: unknown): unknown {
    if (typeof data === 'string') return this.text(data);
    if (Array.isArray(data)) return data.map((item) => this.data(item));
    if (typeof data !== 'object' || data === null) return this.redactor.data(data);
    return Object.fromEntries(Object.entries(data).map(([key, item]) => [this.text(key), this.data(item)]));
  }

  private line(line: string): string {
    const redacted = this.redactor.text(line);
    if (redacted === line) return line;
    const plain = line.replace(COLOUR, (code) => ' '.repeat(code.length));
    const holdsSecret = ([start, end]: Span): boolean => this.isChanged(line.slice(start, end));
    const pieces = cutAt(line, [...this.names.spansIn(plain), ...this.pathsIn(plain)].filter(holdsSecret));
    if (!this.isCleanCut(pieces, redacted, '')) return redacted;
    return pieces.map((piece, index) => (index % 2 === 1 ? piece : this.redactor.text(piece))).join('');
  }

  private isChanged(text: string): boolean {
    return this.redactor.text(text) !== text;
  }

  /** False when a secret runs across a cut, so that redacting piece by piece would show a part of it. */
  private isCleanCut(pieces: readonly string[], redacted: string, separator: string): boolean {
    return pieces.map((piece) => this.redactor.text(piece)).join(separator) === redacted;
  }

  /** The longest existing prefix of each path in a line. A bare word is no path, even if a file has that name. */
  private pathsIn(line: string): Span[] {
    return [...line.matchAll(PATH)].flatMap(({ 0: word, index }): Span[] => {
      let path = word.slice(0, LONGEST_PATH).replace(/\.+$/, '');
      if (!/[./]/.test(path) || !this.isChanged(path)) return [];
      while (path && !existsSync(isAbsolute(path) ? path : `${this.folder}/${path}`)) {
        path = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
      }
      return [[index, index + path.length]];
    });
  }
}

/** Cuts the line at the spans' edges. The pieces at odd indexes are the ones that the spans cover. */
function cutAt(line: string, spans: readonly Span[]): string[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  const cuts = [0, ...merged.flat()];
  return cuts.map((cut, index) => line.slice(cut, cuts[index + 1]));
}
