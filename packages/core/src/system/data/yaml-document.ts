import { Composer, Document, LineCounter, type YAMLError } from 'yaml';
import { YamlFault } from './yaml-fault.js';
import { checkExpansion, checkUniqueKeys } from './yaml-nodes.js';
import { tokensOf } from './yaml-tokens.js';

interface YamlOptions {
  version?: '1.1' | '1.2';
  /** With false, the last of two equal keys wins. */
  uniqueKeys?: boolean;
  /** Records where each line starts. */
  lines?: LineCounter;
}

/**
 * Parses a user's text that must hold a single YAML document within bench's limits.
 * @throws YamlFault
 */
export function parseYaml(
  text: string,
  { version = '1.2', uniqueKeys = true, lines = new LineCounter() }: YamlOptions = {},
): Document {
  const composer = new Composer({ version, merge: true, uniqueKeys: false, logLevel: 'error' });
  const [document = new Document(), second] = composer.compose(tokensOf(text, lines), true, text.length);
  // Report only one error, since later ones mostly follow from the first.
  const error =
    document.errors.find(({ code }) => code === 'TAB_AS_INDENT') ??
    document.errors[0] ??
    document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) throw faultOf(error);
  if (second) throw new YamlFault(second.range[0], 'holds more than one YAML document', 'give each its own file');
  if (uniqueKeys) checkUniqueKeys(document);
  checkExpansion(document);
  return document;
}

const FIXES: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'put text that holds ": " in quotes, and check the indentation',
  TAG_RESOLVE_FAILED: 'put text that starts with "!" in quotes',
};

function faultOf({ code, message, pos: [offset] }: YAMLError): YamlFault {
  return code === 'TAB_AS_INDENT'
    ? new YamlFault(offset, 'is indented with a tab, which YAML does not allow', 'indent with spaces')
    : new YamlFault(offset, `is not valid YAML: ${message}`, FIXES[code]);
}
