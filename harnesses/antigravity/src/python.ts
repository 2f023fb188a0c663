import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type AgentSettings, type HarnessProgram, z } from '@bench/core/spi';

const TESTED_VERSION = '0.1.22';

/** A Python that has the SDK. It has a name of its own, so that the agent's commands keep the usual `python3`. */
const DEDICATED = 'antigravity-python';

export const options = z.strictObject({
  python: z.string().min(1).optional().describe('The Python that has the package google-antigravity'),
});

export type Options = z.output<typeof options>;

/** `-I` keeps the PYTHON* variables that are meant for the agent's commands from changing what the bridge imports. */
export function scriptArgs(name: string): string[] {
  // `src` and `dist` are both beside `bridge`.
  return ['-I', fileURLToPath(new URL(`../bridge/${name}`, import.meta.url))];
}

/** `agent.program` comes before this. */
function interpreter({ python }: Options, taskDir: string): string {
  if (python !== undefined) return python.includes('/') ? resolve(taskDir, python) : python;
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.some((folder) => existsSync(join(folder, DEDICATED))) ? DEDICATED : 'python3';
}

export function program(settings: AgentSettings<Options>, taskDir: string): HarnessProgram {
  return {
    command: settings.program ?? interpreter(settings.options, taskDir),
    install:
      `with Python 3.10 or newer: python3 -m venv DIR && DIR/bin/pip install google-antigravity==${TESTED_VERSION}; ` +
      'then activate DIR, or set agent.options.python to DIR/bin/python',
    testedVersion: TESTED_VERSION,
    versionArgs: scriptArgs('sdk_version.py'),
  };
}
