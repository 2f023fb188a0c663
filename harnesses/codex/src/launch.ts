import { join } from 'node:path';
import type { Launch, LaunchContext } from '@bench/core/spi';
import { stringify } from 'smol-toml';
import { configOf, ENDPOINT_KEY } from './config.js';
import { readProject } from './project.js';
import { initialize, STOP } from './requests.js';

export const CODEX_DIR = '.codex';

/** app-server, because `codex exec` marks no model calls, leaves subagents out, and loses all usage when stopped. */
export function launch(context: LaunchContext): Launch {
  const { endpoint, home } = context;
  const project = readProject(context);
  const rules = Object.entries(project.rules).map(([name, text]) => [`${CODEX_DIR}/rules/${name}`, text]);
  return {
    args: ['app-server', '--strict-config'],
    env: { CODEX_HOME: join(home, CODEX_DIR), ...(endpoint ? { [ENDPOINT_KEY]: endpoint.apiKey } : {}) },
    files: { [`${CODEX_DIR}/config.toml`]: stringify(configOf(context, project)), ...Object.fromEntries(rules) },
    // The hook that announces calls runs on bench's own Node.
    readable: [process.execPath],
    helpers: ['codex', 'bwrap', 'git'],
    stdin: initialize(context),
    holdStdin: true,
    stop: { stdin: STOP },
  };
}
