import { isScalar } from 'yaml';
import { overrideSchema } from '../../spec/schema/layer.js';
import { nest } from '../../system/data/key-path.js';
import { excessOf } from '../../system/data/size.js';
import type { Source } from '../../system/data/yaml.js';
import { parseYaml } from '../../system/data/yaml-document.js';
import { YamlTooLarge } from '../../system/data/yaml-fault.js';
import type { Problem } from '../../system/errors.js';
import { checkDocument } from './document.js';
import { type Layer, layerAt } from './layer.js';

const KEYS_SHOWN = 5;

/** A layer that sets one value, from a flag, a variable or a matrix. */
export function settingLayer(
  name: string,
  path: readonly string[],
  value: unknown,
  dir: string,
  problems: Problem[],
  place: Omit<Source, 'data'> = {},
): Layer[] {
  const document = checkDocument(
    { ...place, data: nest(path, value) },
    dir,
    { schema: overrideSchema, layerOf: () => name },
    problems,
  );
  return document ? [layerAt(document, [], name, document.value)] : [];
}

/** Splits a dotted key, except within the name of one of `workspace.files`. Undefined when it is malformed. */
export function settingPathOf(key: string): string[] | undefined {
  const file = /^workspace\.files\.(.*)/s.exec(key)?.[1];
  const path = file === undefined ? key.split('.') : ['workspace', 'files', file];
  return path.some((part) => part === '' || part === '__proto__') ? undefined : path;
}

/** The layer of one `-D path=value`. */
export function defineLayer(define: string, cwd: string, problems: Problem[]): Layer[] {
  const equals = define.indexOf('=');
  const key = define.slice(0, Math.max(equals, 0)).trim();
  const path = settingPathOf(key);
  if (!path) {
    problems.push({
      kind: 'invalid',
      message: `-D ${JSON.stringify(define)} does not name a setting and its value`,
      fix: 'write -D path=value, such as -D limits.timeout_seconds=60',
    });
    return [];
  }
  const text = define.slice(equals + 1);
  const yaml = asYaml(text);
  const excess = excessOf({ depth: path.length }) ?? yaml.excess;
  if (excess) {
    problems.push({ kind: 'invalid', key: `-D ${path.slice(0, KEYS_SHOWN).join('.')}`, message: excess });
    return [];
  }
  const readings = [...yaml.values, text];
  const fitting = readings.findIndex((value) => overrideSchema.safeParse(nest(path, value)).success);
  return settingLayer(`-D ${key}`, path, readings[Math.max(fitting, 0)], cwd, problems);
}

/** Gives no value for invalid YAML, or for unquoted text, from which YAML would cut comments and line ends. */
function asYaml(text: string): { values: unknown[]; excess?: string } {
  try {
    const document = parseYaml(text);
    const node = document.contents;
    if (!isScalar(node)) return { values: node ? [document.toJS({ maxAliasCount: 0 })] : [] };
    const whole = text.slice(node.range?.[0], node.range?.[1]) === text.trim();
    const quoted = node.type === 'QUOTE_DOUBLE' || node.type === 'QUOTE_SINGLE';
    return { values: whole && (quoted || typeof node.value !== 'string') ? [node.value] : [] };
  } catch (error) {
    return { values: [], excess: error instanceof YamlTooLarge ? error.message : undefined };
  }
}
