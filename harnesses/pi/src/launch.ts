import { join } from 'node:path';
import type { Launch, LaunchContext } from '@bench/core/spi';
import { KEY_VARIABLE, modelsConfig, redirectConfig } from './endpoint.js';
import { hasContextFile, OWN_CONTEXT_EXTENSION, projectFlags } from './project.js';
import { parseModel } from './providers.js';
import { enabledTools, MCP_TOOLS } from './tools.js';

export const AGENT_DIR = '.pi/agent';

export const OFFLINE = { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' };

/** Pi would otherwise search HOME and every parent of the workspace. What a flag names is still loaded. */
const NO_DISCOVERY = ['--no-skills', '--no-extensions', '--no-prompt-templates', '--no-approve'];

/** Pi 1.10.0 replaces a leading `/skill:NAME` with the skill's text, except in a message that an extension sends. */
const VERBATIM_EXTENSION = `export default (pi) => {
  pi.on('input', (event) => {
    if (event.source !== 'rpc') return { action: 'continue' };
    pi.sendUserMessage(event.text);
    return { action: 'handled' };
  });
};
`;

export const rpc = (command: object) => `${JSON.stringify(command)}\n`;

function piSettings(scripted: boolean) {
  return {
    // Warming makes model calls of its own, outside the turns whose usage is counted.
    cacheWarming: 'off',
    // A script's token counts are made up, so they must not set off a compaction.
    ...(scripted ? { retry: { baseDelayMs: 10 }, compaction: { enabled: false } } : {}),
  };
}

/** RPC mode, because JSON mode trims the prompt and cannot be asked to stop. */
export function launch(context: LaunchContext): Launch {
  const { settings, endpoint, providerUrl, prompt, workspace, skillsDir, mcpServers = [] } = context;
  const model = parseModel(settings.model);
  if (!model) throw new Error('pi needs a model, written as provider/model');

  const args = ['--mode', 'rpc', '--no-session', ...NO_DISCOVERY, '--provider', model.provider, '--model', model.id];
  const env: Record<string, string> = { ...OFFLINE };
  const files: Record<string, string> = {};
  const addFile = (name: string, content: string) => {
    files[`${AGENT_DIR}/${name}`] = content;
    return join(context.home, AGENT_DIR, name);
  };

  addFile('settings.json', JSON.stringify(piSettings(endpoint?.scripted ?? false)));
  if (endpoint) {
    addFile('models.json', JSON.stringify(modelsConfig(model, endpoint, context)));
    env[KEY_VARIABLE] = endpoint.apiKey;
  }
  if (providerUrl) addFile('models.json', JSON.stringify(redirectConfig(model, providerUrl)));
  if (settings.variant !== undefined) args.push('--thinking', settings.variant);

  if (mcpServers.length > 0) {
    const servers = mcpServers.map(({ name, url }) => [name, { url, exposure: 'direct' }]);
    addFile('mcp.json', JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
    args.push('--extension', 'builtin:mcp');
  }
  // Always by file: Pi takes this flag's value for a path whenever a file of that name exists.
  if (settings.system_prompt) args.push('--append-system-prompt', addFile('system-prompt.md', settings.system_prompt));
  if (skillsDir) args.push('--skill', skillsDir);
  const loadsProject = settings.project_config !== false;
  if (loadsProject) args.push(...projectFlags(workspace));
  if (loadsProject && hasContextFile(workspace))
    args.push('--extension', addFile('own-context.js', OWN_CONTEXT_EXTENSION));
  else args.push('--no-context-files');
  if (args.includes('--skill') && (context.isConversation || prompt.startsWith('/skill:'))) {
    args.push('--extension', addFile('verbatim.js', VERBATIM_EXTENSION));
  }

  const tools = [...enabledTools(settings), ...(mcpServers.length > 0 ? MCP_TOOLS : [])];
  args.push(...(tools.length > 0 ? ['--tools', tools.join(',')] : ['--no-tools']));

  return {
    args,
    env,
    files,
    helpers: ['git', 'rg', 'fd', 'fdfind'],
    // The state tells the decoder which model and thinking level Pi really chose.
    stdin: rpc({ type: 'get_state' }) + rpc({ type: 'prompt', message: prompt }),
    holdStdin: true,
    stop: { stdin: rpc({ type: 'abort' }) },
  };
}
