import { sha256 } from '../records/digest.js';

export interface Secret {
  name: string;
  value: string;
}

/** Takes bytes in chunks of any size. */
interface ByteSink {
  push(chunk: Buffer): void;
  end(): void;
}

/** Replaces secrets, in each spelling that they are commonly written in, with a marker that names them. */
export class Redactor {
  private readonly inText: Replacer;
  /** The same spellings with one character for each byte, so that output which is not UTF-8 is kept as it is. */
  private readonly inBytes: Replacer;

  constructor(private readonly secrets: readonly Secret[]) {
    const markers = secrets.flatMap((secret) =>
      spellings(secret.value).map((form) => [form, markerOf(secret)] as const),
    );
    this.inText = new Replacer(markers);
    this.inBytes = new Replacer(markers.map(([form, marker]) => [asBytes(form), asBytes(marker)]));
  }

  get isEmpty(): boolean {
    return this.secrets.length === 0;
  }

  text(text: string): string {
    return this.inText.all(text);
  }

  /** A copy of JSON data with every string redacted, keys included. */
  data<Data>(data: Data): Data {
    return this.isEmpty ? data : (this.within(data) as Data);
  }

  /** Gives `write` the same bytes however they were split. It holds back only what may be the start of a secret. */
  stream(write: (chunk: Buffer) => void): ByteSink {
    if (this.isEmpty) return { push: write, end() {} };
    let held = '';
    const emit = (bytes: string): void => {
      if (bytes) write(Buffer.from(bytes, 'latin1'));
    };
    return {
      push: (chunk) => {
        const { settled, rest } = this.inBytes.soFar(held + chunk.toString('latin1'));
        held = rest;
        emit(settled);
      },
      end: () => {
        emit(this.inBytes.all(held));
        held = '';
      },
    };
  }

  /** Puts the named variables' values back, for an evaluator that must see what the agent really said. */
  restore(text: string, names: readonly string[]): string {
    return this.secrets
      .filter(({ name }) => names.includes(name))
      .reduce((rest, secret) => rest.replaceAll(markerOf(secret), () => secret.value), text);
  }

  private within(data: unknown): unknown {
    if (typeof data === 'string') return this.text(data);
    if (typeof data === 'number') return Number(this.text(String(data)));
    if (Array.isArray(data)) return data.map((item) => this.within(item));
    if (typeof data !== 'object' || data === null) return data;
    return Object.fromEntries(Object.entries(data).map(([key, item]) => [this.text(key), this.within(item)]));
  }
}

/** A secret of digits alone can stand in JSON as a number, where only digits can take its place. */
function markerOf({ name, value }: Secret): string {
  if (!/^\d+$/.test(value)) return `[redacted:${name}]`;
  return `99999${String(Number.parseInt(sha256(name).slice(0, 7), 16)).padStart(9, '0')}`;
}

const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function spellings(value: string): string[] {
  const json = inJson(value);
  // Python escapes all but ASCII, Go escapes what HTML gives a meaning to, and PHP escapes slashes.
  const dialects = [
    json.replace(/[^ -~]/g, unicodeEscape),
    json.replace(/[<>&]/g, unicodeEscape),
    json.replaceAll('/', '\\/'),
  ];
  // A tool's JSON output is escaped once more in the harness's own.
  const escaped = [json, ...dialects].flatMap((form) => [form, inJson(form)]);
  return [value, encodeURIComponent(value), ...escaped];
}

/** Replaces, from the left, the longest of its words that stands at each place. */
class Replacer {
  private readonly markers: ReadonlyMap<string, string>;
  private readonly words: string[];
  private readonly pattern: RegExp;

  constructor(markers: readonly (readonly [word: string, marker: string])[]) {
    this.markers = new Map(markers);
    this.words = [...this.markers.keys()].sort((a, b) => b.length - a.length);
    const escaped = this.words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.pattern = new RegExp(escaped.join('|') || '(?!)', 'g');
  }

  all(text: string): string {
    return this.words.length === 0 ? text : text.replace(this.pattern, (word) => this.markers.get(word) ?? '');
  }

  /** For text that goes on: `rest` is its end from where a word may have begun. */
  soFar(text: string): { settled: string; rest: string } {
    let end = this.unfinishedWord(text, 0);
    for (const match of text.matchAll(this.pattern)) {
      if (match.index >= end) break;
      const after = match.index + match[0].length;
      if (after > end) end = this.unfinishedWord(text, after);
    }
    return { settled: this.all(text.slice(0, end)), rest: text.slice(end) };
  }

  private unfinishedWord(text: string, from: number): number {
    let first = text.length;
    for (const word of this.words) {
      const initial = word.charAt(0);
      let at = text.indexOf(initial, Math.max(from, text.length - word.length + 1));
      while (at >= 0 && !word.startsWith(text.slice(at))) at = text.indexOf(initial, at + 1);
      if (at >= 0) first = Math.min(first, at);
    }
    return first;
  }
}
