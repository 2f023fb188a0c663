import { sha256 } from '../../system/text/digest.js';
import { base64Patterns } from './base64-pattern.js';
import { escapedPattern } from './escaped-pattern.js';
import { secretLines } from './lines.js';
import { exactPattern } from './pattern.js';
import { Replacer, type Rule } from './replacer.js';

/** Well within what JSON.stringify and the other functions that recurse can take. */
const MAX_DEPTH = 200;

export interface Secret {
  name: string;
  value: string;
  /** Set when `value` is only a part of what the variable `name` holds. */
  part?: 'password' | 'line';
  /** The value is not a secret and is not redacted. A stored run may still hold its marker, which `restore` fills. */
  isSetting?: boolean;
}

/** Takes bytes in chunks of any size. */
interface ByteSink {
  push(chunk: Buffer): void;
  end(): void;
}

/** Replaces secrets, in each spelling that they are commonly written in, with a marker that names them. */
export class Redactor {
  private inText: Replacer | undefined;
  /** The same rules with one character for each byte, so that output which is not UTF-8 is kept as it is. */
  private inBytes: Replacer | undefined;

  private readonly secrets: readonly Secret[];

  constructor(private readonly known: readonly Secret[]) {
    this.secrets = known.filter(({ isSetting }) => !isSetting);
  }

  get isEmpty(): boolean {
    return this.secrets.length === 0;
  }

  text(text: string): string {
    return this.isEmpty ? text : this.partOfText(text, false).settled;
  }

  /** Where the text continues, `rest` is its end that may start a secret, and belongs before the next part. */
  partOfText(text: string, continues: boolean): { settled: string; rest: string } {
    this.inText ??= new Replacer(rulesFor(this.secrets, (spelling) => spelling));
    return this.inText.replace(text, continues);
  }

  bytes(bytes: Buffer): Buffer {
    const chunks: Buffer[] = [];
    const sink = this.stream((chunk) => chunks.push(chunk));
    sink.push(bytes);
    sink.end();
    return Buffer.concat(chunks);
  }

  /** JSON data with every string redacted, keys included. What is nested too deeply to be stored is cut off. */
  data<Data>(data: Data): Data {
    return this.isEmpty && !isDeeperThan(MAX_DEPTH, data) ? data : (this.within(data, 0) as Data);
  }

  /** Redacts a byte stream, with the same output however it is split. Holds back only what may start a secret. */
  stream(write: (chunk: Buffer) => void): ByteSink {
    if (this.isEmpty) return { push: write, end() {} };
    this.inBytes ??= new Replacer(rulesFor(this.secrets, asBytes));
    const replacer = this.inBytes;
    let held = '';
    const take = (bytes: string, continues: boolean): void => {
      const { settled, rest } = replacer.replace(held + bytes, continues);
      held = rest;
      if (settled) write(Buffer.from(settled, 'latin1'));
    };
    return { push: (chunk) => take(chunk.toString('latin1'), true), end: () => take('', false) };
  }

  /** Replaces the plain markers of the named variables with their values. A marker with a form, as `:base64`, stays. */
  restore(text: string, names: readonly string[]): string {
    return this.known
      .filter(({ name, part }) => !part && names.includes(name))
      .reduce((rest, secret) => rest.replaceAll(markerOf(secret), () => secret.value), text);
  }

  private within(data: unknown, depth: number): unknown {
    if (typeof data === 'string') return this.text(data);
    if (typeof data === 'number') return Number(this.text(String(data)));
    if (typeof data !== 'object' || data === null) return data;
    if (depth === MAX_DEPTH) return `[nested deeper than the limit of ${MAX_DEPTH} levels]`;
    if (Array.isArray(data)) return data.map((item) => this.within(item, depth + 1));
    return Object.fromEntries(
      Object.entries(data).map(([key, item]) => [this.text(key), this.within(item, depth + 1)]),
    );
  }
}

function isDeeperThan(levels: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return levels === 0 || Object.values(data).some((item) => isDeeperThan(levels - 1, item));
}

const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** The plain values come first, so that a value which several rules match gets the marker that can be restored. */
function rulesFor(secrets: readonly Secret[], encode: (text: string) => string): Rule[] {
  const lines = secrets.flatMap(({ name, value }) =>
    secretLines(value).map((line): Secret => ({ name, value: line, part: 'line' })),
  );
  const whole = secrets.filter(({ part }) => !part);
  const rules = [
    ...whole.map((secret) => ({ pattern: exactPattern(encode(secret.value)), marker: markerOf(secret) })),
    ...[...secrets, ...lines].map((secret) => ({
      pattern: escapedPattern(secret.value, encode),
      marker: markerOf(secret, secret.part ?? 'escaped'),
    })),
    ...secrets.flatMap(({ name, value }) =>
      base64Patterns(value).map((pattern) => ({ pattern, marker: `[redacted:${name}:base64]` })),
    ),
  ];
  return rules.map(({ pattern, marker }) => ({ pattern, marker: encode(marker) }));
}

/**
 * The text that replaces a secret. `form` says how the match differed from the variable's value. An all-digit secret
 * gets an all-digit marker, because it may appear in JSON as a number.
 */
function markerOf({ name, value }: Secret, form?: string): string {
  if (!/^\d+$/.test(value)) return form ? `[redacted:${name}:${form}]` : `[redacted:${name}]`;
  return (form ? '99998' : '99999') + String(Number.parseInt(sha256(name).slice(0, 7), 16)).padStart(9, '0');
}
