import { getBindingIdentifiers, isReferenced, type Node } from '@babel/types';
import { edited, headOf, type NodePath, nodePathsIn } from '../script-source.js';

export const MATCHERS_MODULE = '@vercel/agent-eval/eval';
export const CONTEXT_FOLDER = '__agent_eval__';

/** The tests of an EVAL file, with those turned off that need agent-eval's judge or its record of the agent. */
export interface SortedTests {
  text: string;
  /** Whether anything in the file needs them, in a test or not. */
  needsAgentEval: boolean;
  /** The titles of the tests that were turned off. */
  off: string[];
  kept: number;
}

export function disableTests(path: string, source: string): SortedTests {
  const nodePaths = nodePathsIn(path, source);
  const tests = nodePaths.flatMap(({ node }) => (isTest(node) ? node : []));
  const dependent = agentEvalUses(nodePaths, source, new Set(tests));
  const off = tests.filter((test) => dependent.some(({ ancestors }) => ancestors.includes(test)));
  const slice = (node?: Node): string => source.slice(node?.start ?? 0, node?.end ?? 0);
  const edits = off.map(headOf).map((node) => ({ node, text: `${slice(node)}.skip` }));
  return {
    text: edited(source, edits),
    needsAgentEval: dependent.length > 0,
    off: off.map((test) => slice(test.arguments[0])),
    kept: tests.length - off.length,
  };
}

function isTest(node: Node): node is Extract<Node, { type: 'CallExpression' }> {
  if (node.type !== 'CallExpression' || node.arguments.length < 2) return false;
  const head = headOf(node);
  return head.type === 'Identifier' && ['test', 'it'].includes(head.name);
}

/** Where the file names the matchers or the record, and each use of a variable or function that comes from there. */
function agentEvalUses(nodePaths: readonly NodePath[], source: string, tests: ReadonlySet<Node>): NodePath[] {
  const namesContext = source.includes(CONTEXT_FOLDER);
  const dependent = nodePaths.filter(({ node }) => {
    const text = node.type === 'StringLiteral' ? node.value : node.type === 'TemplateElement' ? node.value.raw : '';
    return text === MATCHERS_MODULE || (namesContext && /(^|\/)(results\.json|transcript\.txt)$/.test(text));
  });
  const names = new Set<string>();
  // The list grows while it is read.
  for (const { ancestors } of dependent) {
    if (ancestors.some((node) => tests.has(node))) continue;
    const found = ancestors.flatMap(namesSetBy).filter((name) => !names.has(name));
    for (const name of found) names.add(name);
    dependent.push(...nodePaths.filter((nodePath) => found.some((name) => uses(nodePath, name))));
  }
  return dependent;
}

function namesSetBy(node: Node): string[] {
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') return node.id ? [node.id.name] : [];
  const sets = ['ImportDeclaration', 'VariableDeclarator', 'AssignmentExpression'].includes(node.type);
  return sets ? Object.keys(getBindingIdentifiers(node)) : [];
}

/** Whether the node refers to `name`. A variable of that name declared inside a test shadows it. */
function uses({ node, ancestors }: NodePath, name: string): boolean {
  const [parent, grandparent] = ancestors;
  if (node.type !== 'Identifier' || node.name !== name || !parent) return false;
  const inTest = ancestors.slice(0, ancestors.findIndex(isTest) + 1);
  const isShadowed = inTest.some(
    (block) =>
      block.type === 'BlockStatement' &&
      block.body.some((line) => line.type === 'VariableDeclaration' && name in getBindingIdentifiers(line)),
  );
  return !isShadowed && isReferenced(node, parent, grandparent);
}
