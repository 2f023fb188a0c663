import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, type Pair, type YAMLMap } from 'yaml';
import { messageOf, type Problem } from '../errors.js';
import { readText } from '../files/text.js';
import type { KeyPath } from './key-path.js';
import { parseYaml } from './yaml-document.js';
import { YamlFault } from './yaml-fault.js';

/** Data, and where it was written. */
export interface Source {
  data: unknown;
  file?: string;
  /** The line of the key, or of the nearest one above it that exists. */
  lineOf?(path: KeyPath): number;
}

/** Reads a file that holds one YAML document. On failure it adds to `problems` and returns undefined. */
export function readYaml(file: string, problems: Problem[]): Source | undefined {
  const read = readText(file);
  if ('fault' in read) {
    problems.push({ kind: 'invalid', file, message: read.fault, fix: read.fix });
    return undefined;
  }
  // YAML takes a lone CR for a line end too, and the parser does not.
  const text = read.text.replace(/\r(?!\n)/g, '\n');
  const lines = new LineCounter();
  try {
    const document = parseYaml(text, { lines });
    // The library's own guard against aliases is not needed: parseYaml has measured what they expand to.
    const data: unknown = document.toJS({ maxAliasCount: -1 });
    return { file, data, lineOf: (path) => lines.linePos(offsetOf(document, path)).line };
  } catch (error) {
    const fault =
      error instanceof YamlFault
        ? { line: lines.linePos(error.offset).line, message: error.message, fix: error.fix }
        : { message: `is not usable YAML: ${messageOf(error)}` };
    problems.push({ kind: 'invalid', file, ...fault });
    return undefined;
  }
}

const pairsByKey = new WeakMap<YAMLMap, Map<string, Pair>>();

/** Looks a key up in a cached index, since the line of every key of a large mapping may be asked for. */
function pairOf(map: YAMLMap, key: string): Pair | undefined {
  const pairs =
    pairsByKey.get(map) ??
    new Map(map.items.flatMap((pair) => (isScalar(pair.key) ? [[String(pair.key.value), pair] as const] : [])));
  pairsByKey.set(map, pairs);
  return pairs.get(key);
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node) ? pairOf(node, String(key)) : undefined;
    const start = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}
