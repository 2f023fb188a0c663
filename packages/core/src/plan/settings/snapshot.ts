import { join } from 'node:path';
import type { PartialTask } from '../../spec/schema/task.js';
import { report, type Scope } from '../scope/scope.js';

export interface ResolvedSnapshot {
  /** Holds the baselines of every task in the task's folder. It need not exist yet. */
  dir: string;
  answer: boolean;
  /** Patterns; none when files are left out. */
  files: string[];
  ignore_keys: string[];
}

export function resolveSnapshot(scope: Scope, { snapshot }: PartialTask): ResolvedSnapshot | undefined {
  if (!snapshot) return undefined;
  const { answer = true, files = true, ignore_keys = [] } = snapshot === true ? {} : snapshot;
  if (!answer && !files) {
    report(scope, ['snapshot'], { message: 'covers nothing', fix: 'keep the answer or some files, or remove the key' });
  }
  const patterns = files === true ? ['**'] : files || [];
  return { dir: join(scope.task.dir, '__snapshots__'), answer, files: patterns, ignore_keys };
}
