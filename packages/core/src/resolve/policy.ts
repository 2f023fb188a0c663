import type { PartialTask } from '../schema/task.js';
import { locate } from './files.js';
import type { Scope } from './scope.js';

export interface ResolvedPolicy {
  root?: string;
}

export function resolvePolicy(scope: Scope, { policy }: PartialTask): ResolvedPolicy {
  return { root: policy?.root && locate(scope, ['policy', 'root'], policy.root, 'folder') };
}
