import type { z } from 'zod';
import { type KeyPath, keyOf } from '../../system/data/key-path.js';
import { excessOf, sizeOf } from '../../system/data/size.js';
import type { Source } from '../../system/data/yaml.js';
import type { Problem } from '../../system/errors.js';
import { salvage } from './salvage.js';

/** The valid part of a task, experiment or project file. */
export interface CheckedDocument<Value> extends Source {
  value: Value;
  /** What its relative paths start from. */
  dir: string;
  /** Keys whose faults are reported already. */
  damaged: readonly KeyPath[];
}

interface DocumentType<Value> {
  /** Names the layer that a key belongs to. */
  layerOf(path: KeyPath, data: unknown): string;
  schema: z.ZodType<Value>;
  /** The schema for what is left once the faulty keys are dropped. */
  lenient?: z.ZodType<Value>;
}

export function checkDocument<Value>(
  source: Source,
  dir: string,
  type: DocumentType<Value>,
  problems: Problem[],
): CheckedDocument<Value> | undefined {
  const { data, file } = source;
  if (data === null) {
    problems.push({ kind: 'invalid', file, message: 'is empty', fix: 'give it an id and the rest, or remove it' });
    return undefined;
  }
  const excess = excessOf(sizeOf(data));
  if (excess) {
    problems.push({ kind: 'invalid', file, layer: type.layerOf([], data), message: excess });
    return undefined;
  }
  const { value, faults, damaged } = salvage(type.schema, data, type.lenient);
  for (const { path, message, fix } of faults) {
    const key = keyOf(path) || undefined;
    problems.push({
      kind: 'invalid',
      file,
      line: source.lineOf?.(path),
      key,
      layer: type.layerOf(path, data),
      message,
      fix,
    });
  }
  return value && { ...source, value, dir, damaged };
}
