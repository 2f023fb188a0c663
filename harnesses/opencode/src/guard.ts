import { join } from 'node:path';
import type { LaunchContext } from '@bench/core/spi';

export const CONFIG_DIR = '.config/opencode';
/** Where in HOME OpenCode finds settings, agents, plugins and providers when it starts. */
const SETTINGS_PATHS = [CONFIG_DIR, '.opencode', '.cache/opencode/models.json'];
export const LOGIN_FILE = '.local/share/opencode/auth.json';

/** The source of a plugin that runs inside OpenCode, and does for the task what no setting of OpenCode's can. */
export function guardSource({ settings, home, mcpServers = [], isConversation }: LaunchContext): string {
  // A login can name further settings. The user's own is left alone, since OpenCode may renew it.
  const paths = settings.login_file ? SETTINGS_PATHS : [...SETTINGS_PATHS, LOGIN_FILE];
  const task = {
    configDir: join(home, CONFIG_DIR),
    servers: mcpServers.map(({ name }) => name),
    loadsProject: settings.project_config !== false,
    kept: isConversation ? paths.map((path) => join(home, path)) : [],
  };
  return `const task = ${JSON.stringify(task)};
${GUARD}`;
}

const GUARD = String.raw`
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import nodePath, { dirname, join } from 'node:path';

function entriesOf(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [[path, readFileSync(path)]];
  return [[path], ...readdirSync(path).flatMap((name) => entriesOf(join(path, name)))];
}

// Each further message starts OpenCode again, which would load what the agent has written there in the meantime.
function restoreAtExit(root) {
  const parent = dirname(root);
  mkdirSync(parent, { recursive: true });
  const [realParent, entries] = [realpathSync(parent), entriesOf(root)];
  process.on('exit', () => {
    mkdirSync(parent, { recursive: true });
    // Nothing is deleted through a link that the agent made.
    if (realpathSync(parent) !== realParent) throw new Error(parent + ' has become a link');
    rmSync(root, { recursive: true, force: true });
    for (const [path, bytes] of entries) bytes ? writeFileSync(path, bytes) : mkdirSync(path);
  });
}

// OpenCode has a second reader of settings, which ignores OPENCODE_DISABLE_PROJECT_CONFIG: it installs and runs the
// plugins of the workspace and of the folders above, and shows the model their references. It starts after this plugin,
// and skips its search if resolve(directory) === resolve(configDir). That one comparison is made to hold.
function stopSecondSearch(directory) {
  const { resolve } = nodePath;
  let previous;
  nodePath.resolve = (...parts) => {
    const isCompared = previous === directory && parts.length === 1 && parts[0] === task.configDir;
    previous = parts.length === 1 ? parts[0] : undefined;
    return isCompared ? resolve(directory) : resolve(...parts);
  };
}

export const BenchGuard = async ({ client, directory }) => {
  stopSecondSearch(directory);
  task.kept.forEach(restoreAtExit);
  let isConnected = task.servers.length === 0;

  return {
    // Runs before each model call. OpenCode itself goes on without a server that it could not reach.
    async 'chat.params'() {
      if (isConnected) return;
      const { data = {} } = await client.mcp.status();
      const name = task.servers.find((server) => data[server]?.status !== 'connected');
      isConnected = name === undefined;
      if (isConnected) return;
      const message = 'OpenCode did not connect to the MCP server "' + name + '": ' + (data[name]?.error ?? 'no status');
      process.stdout.write(JSON.stringify({ type: 'error', error: { name: 'McpError', data: { message } } }) + '\n');
      // With the cause in it, OpenCode would take this for an error of the model's server, and try again.
      throw new Error('An MCP server is missing.');
    },

    // A read adds the instructions of the file's folders after its content, whatever the settings.
    async 'tool.execute.after'({ tool }, result) {
      if (task.loadsProject || tool !== 'read' || !result.metadata?.loaded?.length) return;
      // The file's own lines are numbered, so none of them matches.
      result.output = result.output.replace(/(?<=\n<\/content>)\n\n<system-reminder>\n.*/s, '');
      result.metadata.loaded = [];
    },
  };
};
`;
