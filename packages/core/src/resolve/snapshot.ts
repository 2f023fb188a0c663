import type { PartialTask } from '../schema/task.js';
import type { Scope } from './scope.js';

export type ResolvedSnapshot = true;

export function resolveSnapshot(_scope: Scope, { snapshot }: PartialTask): ResolvedSnapshot | undefined {
  return snapshot || undefined;
}
