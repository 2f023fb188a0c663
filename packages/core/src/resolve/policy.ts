import type { PartialTask } from '../schema/task.js';
import { locate } from './files.js';
import type { Scope } from './scope.js';

export interface ResolvedPolicy {
  root?: string;
  /** How the product's public commands begin. Placeholders are not filled yet. */
  commands: string[][];
  observe: 'events' | 'syscalls';
}

export function resolvePolicy(scope: Scope, { policy }: PartialTask): ResolvedPolicy {
  return {
    root: policy?.root && locate(scope, ['policy', 'root'], policy.root, 'folder'),
    commands: policy?.commands ?? [],
    observe: policy?.observe ?? 'events',
  };
}
