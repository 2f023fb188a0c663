import type { Problem } from '../errors.js';
import type { Environment } from '../host/program.js';
import { startProcess } from '../launch/process.js';
import type { Registry } from '../registry/registry.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import type { TrialFolders } from '../workspace/folders.js';
import type { Enclosure } from './enclosure.js';

export interface SandboxHost {
  registry: Registry;
  env: Environment;
  workspacesDir: string;
  resultsDir?: string;
}

/** The sandboxes that a set of tasks asks for, checked on this machine. */
export interface Sandboxes {
  problems: Problem[];
  warnings: string[];
  enclose(trial: { id: string; task: ResolvedTask; folders: TrialFolders; dir: string }): Enclosure;
}

export async function prepareSandboxes(_tasks: readonly ResolvedTask[], _host: SandboxHost): Promise<Sandboxes> {
  return { problems: [], warnings: [], enclose: () => ({ name: 'none', start: startProcess, close: async () => {} }) };
}
