import { isScalar, parseDocument } from 'yaml';
import type { Problem } from '../errors.js';
import { layerSchema } from '../schema/layer.js';
import { checkDocument } from './document.js';
import { nest } from './key-path.js';
import { type Layer, layerAt } from './layer.js';

/** A layer that sets one value, from a flag or a variable. */
export function settingLayer(
  name: string,
  path: readonly string[],
  value: unknown,
  dir: string,
  problems: Problem[],
): Layer[] {
  const document = checkDocument(
    { data: nest(path, value) },
    dir,
    { schema: layerSchema, layerOf: () => name },
    problems,
  );
  return document ? [layerAt(document, [], name, document.value)] : [];
}

/** The layer of one `-D path=value`. */
export function defineLayer(define: string, cwd: string, problems: Problem[]): Layer[] {
  const equals = define.indexOf('=');
  const key = define.slice(0, Math.max(equals, 0)).trim();
  const path = key.split('.');
  if (path.some((part) => part === '' || part === '__proto__')) {
    problems.push({
      kind: 'invalid',
      message: `-D ${JSON.stringify(define)} does not name a setting and its value`,
      fix: 'write -D path=value, such as -D limits.timeout_seconds=60',
    });
    return [];
  }
  const text = define.slice(equals + 1);
  const readings = [...asYaml(text), text];
  const fitting = readings.findIndex((value) => layerSchema.safeParse(nest(path, value)).success);
  return settingLayer(`-D ${key}`, path, readings[Math.max(fitting, 0)], cwd, problems);
}

/** Nothing for unquoted text, from which YAML would cut comments and line ends. */
function asYaml(text: string): unknown[] {
  const document = parseDocument(text, { logLevel: 'error' });
  const node = document.contents;
  if (!node || document.errors.length > 0) return [];
  if (isScalar(node)) {
    const whole = text.slice(node.range[0], node.range[1]) === text.trim();
    const quoted = node.type === 'QUOTE_DOUBLE' || node.type === 'QUOTE_SINGLE';
    return whole && (quoted || typeof node.value !== 'string') ? [node.value] : [];
  }
  try {
    return [document.toJS({ maxAliasCount: 0 })];
  } catch {
    return [];
  }
}
