import { type ParserPlugin, parse } from '@babel/parser';
import { type Node, traverse } from '@babel/types';
import { messageOf } from '@bench/core/system';
import { Unimportable } from './source-folder.js';

/** A node of a syntax tree, with those around it, the nearest first. */
export interface NodePath {
  node: Node;
  ancestors: Node[];
}

export interface Edit {
  node: Node;
  text: string;
}

/** Every node of a JavaScript or TypeScript file, in the order of the text. Nothing is run. */
export function nodePathsIn(path: string, source: string): NodePath[] {
  const plugins: ParserPlugin[] = [];
  if (/\.[cm]?tsx?$/.test(path)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  const nodePaths: NodePath[] = [];
  try {
    traverse(parse(source, { sourceType: 'unambiguous', plugins }), (node, above) => {
      nodePaths.push({ node, ancestors: above.map((ancestor) => ancestor.node).reverse() });
    });
  } catch (error) {
    throw new Unimportable(`${path} cannot be parsed: ${messageOf(error)}`);
  }
  return nodePaths;
}

/** The start of a chain of calls and members, such as `test` in `test.concurrent.each(table)`. */
export function headOf(node: Node): Node {
  if (node.type === 'MemberExpression') return headOf(node.object);
  if (node.type === 'CallExpression') return headOf(node.callee);
  return node.type === 'TaggedTemplateExpression' ? headOf(node.tag) : node;
}

/** Of two edits that overlap, the outer one is made. */
export function edited(source: string, edits: readonly Edit[]): string {
  const spans = edits.map(({ node, text }) => ({ start: node.start ?? 0, end: node.end ?? 0, text }));
  let result = '';
  let done = 0;
  for (const { start, end, text } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < done) continue;
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}
