import type { z } from 'zod';
import { checkAgainst, type Fault, MAX_FAULTS } from '../../system/data/faults.js';
import { type KeyPath, valueAt, without } from '../../system/data/key-path.js';

interface Salvage<Value> {
  /** Undefined when nothing valid is left. */
  value?: Value;
  faults: Fault[];
  /** Keys that were dropped or misspelled. Later checks do not report them as missing. */
  damaged: KeyPath[];
}

/** Validates data and keeps its valid part, so that one fault does not hide those that later checks would find. */
export function salvage<Value>(schema: z.ZodType<Value>, data: unknown, lenient = schema): Salvage<Value> {
  const first = checkAgainst(schema, data);
  const damaged: KeyPath[] = [];
  let { value, faults } = first;
  let rest = data;
  while (faults.length > 0 && damaged.length + faults.length <= MAX_FAULTS) {
    const dropped = faults.map((fault) => droppable(fault, lenient === schema || damaged.length > 0));
    if (dropped.some((path) => path.length === 0)) break;
    damaged.push(...dropped, ...faults.flatMap(({ meant }) => (meant ? [meant] : [])));
    rest = dropped.reduce((kept, path) => (valueAt(kept, path) === undefined ? kept : without(kept, path)), rest);
    ({ value, faults } = checkAgainst(lenient, rest));
  }
  return { value, faults: first.faults, damaged };
}

function droppable({ type, path }: Fault, needed: boolean): KeyPath {
  if (type === 'unknown_key') return path;
  // A list is dropped whole, or its other items would shift and be reported at the wrong lines.
  const item = path.findIndex((key) => typeof key === 'number');
  if (item >= 0) return path.slice(0, item);
  return type === 'missing' && needed ? path.slice(0, -1) : path;
}
