import type { PartialTask } from '../../spec/schema/task.js';
import type { ProductCategory } from '../../spec/stored/policy.js';
import { locate } from '../scope/files.js';
import { report, type Scope } from '../scope/scope.js';

export interface ResolvedPolicy {
  root?: string;
  /** Patterns under `root`. A category that is left out has the conventional ones. */
  categories?: Partial<Record<ProductCategory, string[]>>;
  /** How the product's public commands begin. Placeholders are not filled yet. */
  commands: string[][];
  /** When unset, system calls are observed if something forbidden is in view. */
  observe?: 'events' | 'syscalls';
}

export function resolvePolicy(scope: Scope, { policy }: PartialTask): ResolvedPolicy {
  if (policy?.categories && !policy.root) {
    report(scope, ['policy', 'categories'], {
      message: 'sorts the files under policy.root, which is not set',
      fix: 'set policy.root to the repository under study',
    });
  }
  return {
    root: policy?.root && locate(scope, ['policy', 'root'], policy.root, 'folder'),
    categories: policy?.categories,
    commands: policy?.commands ?? [],
    observe: policy?.observe,
  };
}
