import type { ParserPlugin } from '@babel/parser';
import { Composer, LineCounter } from 'yaml';
import { YamlFault } from '../../../system/data/yaml-fault.js';
import { checkUniqueKeys } from '../../../system/data/yaml-nodes.js';
import { tokensOf } from '../../../system/data/yaml-tokens.js';
import { extensionOf, JAVASCRIPT } from '../selection.js';

/** Named .json, but read by their programs with comments and trailing commas. */
const LOOSE_JSON = /(^|\/)([tj]sconfig[^/]*|\.eslintrc|\.?devcontainer|\.vscode\/[^/]+)\.json$/;

/** Throws on a syntax error. */
type Parser = (text: string) => void;

/** Undefined for a file that no parser in this process reads. */
export async function parserFor(path: string): Promise<Parser | undefined> {
  const extension = extensionOf(path);
  if (extension === '.jsonc' || LOOSE_JSON.test(path)) {
    const { parseExpression } = await import('@babel/parser');
    return (text) => parseExpression(text);
  }
  if (extension === '.json') return (text) => JSON.parse(text);
  if (extension === '.yaml' || extension === '.yml') return parseYamlStream;
  return JAVASCRIPT.includes(extension) ? scriptParser(path, extension) : undefined;
}

function parseYamlStream(text: string): void {
  const lines = new LineCounter();
  try {
    const tokens = tokensOf(text, lines, { anyLength: true });
    for (const document of new Composer({ uniqueKeys: false, logLevel: 'error' }).compose(tokens)) {
      const [error] = document.errors;
      if (error) throw new YamlFault(error.pos[0], error.message);
      checkUniqueKeys(document);
      // Only `toJS` finds an alias with no anchor. Aliases share their value, so many of them cost nothing.
      document.toJS({ maxAliasCount: -1, mapAsMap: true });
    }
  } catch (cause) {
    if (!(cause instanceof YamlFault)) throw cause;
    const { line, col } = lines.linePos(cause.offset);
    throw new Error(`${cause.message} at line ${line}, column ${col}`, { cause });
  }
}

async function scriptParser(path: string, extension: string): Promise<Parser> {
  const { parse } = await import('@babel/parser');
  const isTyped = extension.includes('t');
  const plugins: ParserPlugin[] = ['decoratorAutoAccessors', isTyped ? 'decorators-legacy' : 'decorators'];
  if (isTyped) plugins.push(['typescript', { dts: /\.d\.[cm]?ts$/.test(path) }]);
  if (['.js', '.jsx', '.tsx'].includes(extension)) plugins.push('jsx');
  const sourceType = extension === '.cjs' ? 'commonjs' : isTyped || extension === '.mjs' ? 'module' : 'unambiguous';
  return (text) => {
    try {
      parse(text, { sourceType, plugins, allowUndeclaredExports: isTyped, attachComment: false });
    } catch (error) {
      if (extension !== '.js' || !/^'return' outside/.test(error instanceof Error ? error.message : '')) throw error;
      parse(text, { sourceType: 'commonjs', plugins });
    }
  };
}
