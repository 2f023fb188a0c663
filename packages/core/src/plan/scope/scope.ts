import type { z } from 'zod';
import { cached } from '../../system/data/cached.js';
import { type KeyPath, keyOf, overlap } from '../../system/data/key-path.js';
import type { Problem } from '../../system/errors.js';
import type { Layer } from '../load/layer.js';
import { salvage } from '../load/salvage.js';
import type { Registry } from '../registry/registry.js';
import type { Allowlist } from './allowlist.js';
import { originOf } from './merge.js';

/** What all the tasks of one plan share. */
export interface Resolution {
  registry: Registry;
  /** The scripted model stands in for the real one. */
  mock: boolean;
  /** What `~/` means, when not the home of this process. */
  home?: string;
  allowlist?: Allowlist;
  /** Unset for a task that is resolved alone. The layer holds the project's `prompts`. */
  project?: { dir: string; layer: Layer; variables: ReadonlyMap<string, string> };
}

/** The context of a resolution step: one task, alone or under one arm. */
export interface Scope {
  resolution: Resolution;
  /** The task's own layer. Its `dir` is the task's folder. */
  task: Layer;
  layers: readonly Layer[];
  problems: Problem[];
}

export type ProblemDetail = Pick<Problem, 'message' | 'fix'> & { kind?: Problem['kind'] };

/** Adds a problem at the place that set the key. */
export function report(scope: Scope, path: KeyPath, detail: ProblemDetail): void {
  scope.problems.push({ kind: 'invalid', ...originOf(scope.layers, path), key: keyOf(path), ...detail });
}

/** Whether the key was dropped for a fault that is reported already. */
export function isDamaged(scope: Scope, path: KeyPath): boolean {
  return scope.layers.some((layer) => layer.damaged?.some((damaged) => overlap(damaged, path)));
}

/** Validates the data at the key path `base`, reports its faults, and returns its valid part. */
export function parseAt<Value>(
  scope: Scope,
  base: KeyPath,
  schema: z.ZodType<Value>,
  data: unknown,
): Value | undefined {
  const { value, faults } = salvage(schema, data);
  for (const { type, path, message, fix } of faults) {
    if (type !== 'missing' || !isDamaged(scope, [...base, ...path]))
      report(scope, [...base, ...path], { message, fix });
  }
  return value;
}

/** Does the work once in a plan for the same arguments, however many tasks and arms ask. */
export function oncePerPlan<Args extends string[], Value extends object | string>(
  work: (...args: Args) => Value,
): (scope: Scope, ...args: Args) => Value {
  const plans = new WeakMap<Resolution, Map<string, Value>>();
  return ({ resolution }, ...args) => {
    const known = plans.get(resolution) ?? new Map<string, Value>();
    plans.set(resolution, known);
    return cached(known, args.join('\0'), () => work(...args));
  };
}

/** An empty list restricts nothing, and counts as unset. */
export function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined;
}
