import type { KeyPath } from '../../system/data/key-path.js';
import { locateSetting } from '../scope/files.js';
import type { Scope } from '../scope/scope.js';

/** A function in a module. */
export interface ResolvedHook {
  written: string;
  file: string;
  export: string;
}

/** Reads `MODULE#EXPORT`. The module is not loaded, since a plan runs none of a task's code. */
export function resolveHook(scope: Scope, key: KeyPath, written: string | undefined): ResolvedHook | undefined {
  if (!written) return undefined;
  const [, path = written, name = 'default'] = /^(.+)#([^#/.]+)$/.exec(written) ?? [];
  const file = locateSetting(scope, key, path, 'file');
  return file ? { written, file, export: name } : undefined;
}
