import type { SandboxSetting } from '../schema/sandbox.js';
import type { Scope } from './scope.js';

export interface ResolvedSandbox {
  name: string;
}

export function resolveSandbox(_scope: Scope, setting: SandboxSetting | undefined): ResolvedSandbox {
  return { name: setting ?? 'auto' };
}
