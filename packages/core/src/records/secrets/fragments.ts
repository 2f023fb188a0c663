// A harness may log a streamed reply as one JSON line for each fragment. No line then holds a whole secret.

import { createReadStream, renameSync } from 'node:fs';
import { cached } from '../../system/data/cached.js';
import { tryParseJson } from '../../system/data/json.js';
import { isMapping, leafPaths, valueAt } from '../../system/data/key-path.js';
import { sizeOfJson } from '../../system/data/size.js';
import { splitLines } from '../../system/text/lines.js';
import { linesOf, openLog } from '../store/log.js';
import type { Redactor } from './redactor.js';

/** The keys under which harnesses log fragments. */
const FRAGMENT_KEY = /delta|text/i;
/** A line that streams a fragment is shorter. One that repeats the message so far is already redacted. */
const MAX_LINE_BYTES = 2 ** 14;
/** Deeper data would overflow the stack, and holds no fragment. */
const MAX_DEPTH = 20;

/** The latest fragments at one key, since the last point at which no secret could have begun. */
interface Stretch {
  path: string[];
  lines: number[];
  given: string;
  settled: string;
  rest: string;
}

/** By line number, the new text at each key. */
type Edits = Map<number, { path: string[]; text: string }[]>;

/** Redacts the secrets that are split over the lines of a log. A log that has none is left as it is. */
export async function redactFragments(file: string, redactor: Redactor): Promise<void> {
  const edits = redactor.isEmpty ? undefined : await findEdits(file, redactor);
  if (!edits?.size) return;
  const copy = openLog(`${file}.new`);
  let number = 0;
  try {
    for await (const line of linesOf(file)) {
      const own = edits.get(number++);
      const data: unknown = own && JSON.parse(line);
      for (const { path, text } of own ?? [])
        Reflect.set(Object(valueAt(data, path.slice(0, -1))), path.at(-1) ?? '', text);
      copy.write(`${own ? JSON.stringify(data) : line}\n`);
    }
  } finally {
    copy.close();
  }
  renameSync(`${file}.new`, file);
}

/** The first fragment of a stretch that holds a secret gets all of its redacted text, and the others get none. */
async function findEdits(file: string, redactor: Redactor): Promise<Edits> {
  const edits: Edits = new Map();
  const stretches = new Map<string, Stretch>();
  const settle = ({ path, lines, given, settled, rest }: Stretch): void => {
    const text = settled + redactor.text(rest);
    if (text === given) return;
    for (const [index, line] of lines.entries()) cached(edits, line, () => []).push({ path, text: index ? '' : text });
  };
  let number = -1;
  const lines = splitLines((line, whole) => {
    number++;
    const data = whole && FRAGMENT_KEY.test(line) && sizeOfJson(line).depth <= MAX_DEPTH && tryParseJson(line);
    for (const path of isMapping(data) ? leafPaths(data) : []) {
      const [key, fragment] = [path.join('.'), valueAt(data, path)];
      if (typeof fragment !== 'string' || !FRAGMENT_KEY.test(key)) continue;
      const stretch = cached(stretches, key, () => ({ path, lines: [], given: '', settled: '', rest: '' }));
      const { settled, rest } = redactor.partOfText(stretch.rest + fragment, true);
      stretch.lines.push(number);
      Object.assign(stretch, { given: stretch.given + fragment, settled: stretch.settled + settled, rest });
      if (rest) continue;
      settle(stretch);
      stretches.delete(key);
    }
  }, MAX_LINE_BYTES);
  for await (const chunk of createReadStream(file)) lines.push(chunk);
  lines.end();
  stretches.forEach(settle);
  return edits;
}
