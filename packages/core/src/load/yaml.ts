import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { messageOf, type Problem } from '../errors.js';
import type { KeyPath } from './key-path.js';
import { readText } from './text.js';

const MAX_ALIASES = 1000;

/** Data, and where it was written. */
export interface Source {
  data: unknown;
  file?: string;
  /** The line of the key, or of the nearest one above it that exists. */
  lineOf?(path: KeyPath): number;
}

type SyntaxFault = { offset: number; message: string; fix?: string };

/** Undefined, with the reasons added to `problems`, when the file is not one sound YAML document. */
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
    const document = parseDocument(text, {
      lineCounter: lines,
      prettyErrors: false,
      merge: true,
      logLevel: 'error',
    });
    const fault = syntaxFault(document, text) ?? (text.includes('*') ? aliasFault(document) : undefined);
    if (!fault) {
      const data: unknown = document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
      return { file, data, lineOf: (path) => lines.linePos(offsetOf(document, path)).line };
    }
    const { offset, ...words } = fault;
    problems.push({ kind: 'invalid', file, line: lines.linePos(offset).line, ...words });
  } catch (error) {
    problems.push({ kind: 'invalid', file, message: `is not usable YAML: ${messageOf(error)}` });
  }
  return undefined;
}

// Only the first: those after it mostly follow from it.
function syntaxFault(document: Document, text: string): SyntaxFault | undefined {
  const error =
    document.errors.find(({ code }) => code === 'TAB_AS_INDENT') ??
    document.errors[0] ??
    document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  return error && { offset: error.pos[0], ...describe(error, text) };
}

function describe({ code, message, pos }: YAMLError, text: string): Omit<SyntaxFault, 'offset'> {
  switch (code) {
    case 'TAB_AS_INDENT':
      return { message: 'is indented with a tab, which YAML does not allow', fix: 'indent with spaces' };
    case 'DUPLICATE_KEY':
      return {
        message: `has a duplicate key, ${/^[^:\n]*/.exec(text.slice(pos[0]))?.[0]}`,
        fix: 'keep one of the two',
      };
    case 'MULTIPLE_DOCS':
      return { message: 'holds more than one YAML document', fix: 'give each its own file' };
    case 'BLOCK_AS_IMPLICIT_KEY':
      return {
        message: `is not valid YAML: ${message}`,
        fix: 'put text that holds ": " in quotes, and check the indentation',
      };
    case 'TAG_RESOLVE_FAILED':
      return { message: `is not valid YAML: ${message}`, fix: 'put text that starts with "!" in quotes' };
    default:
      return { message: `is not valid YAML: ${message}` };
  }
}

function aliasFault(document: Document): SyntaxFault | undefined {
  const anchors = new Map<string, unknown>();
  let count = 0;
  let fault: SyntaxFault | undefined;
  visit(document, {
    Node(_key, node, ancestors) {
      if (!isAlias(node)) {
        if (node.anchor) anchors.set(node.anchor, node);
        return undefined;
      }
      const offset = node.range?.[0] ?? 0;
      const target = anchors.get(node.source);
      if (++count > MAX_ALIASES) fault = { offset, message: `has more than the limit of ${MAX_ALIASES} aliases` };
      else if (!target) {
        fault = {
          offset,
          message: `the alias *${node.source} has no anchor`,
          fix: 'put text that starts with "*" in quotes',
        };
      } else if (ancestors.some((ancestor) => ancestor === target)) {
        fault = { offset, message: `the alias *${node.source} stands inside its own anchor` };
      }
      return fault && visit.BREAK;
    },
  });
  return fault;
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    const start = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}
