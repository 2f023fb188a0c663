import { readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import type { Launch, LaunchContext, ModelEndpoint } from '@bench/core/spi';
import type { Options } from './options.js';
import { permissionsOf } from './permissions.js';
import { SKILLS_PLUGIN } from './tools.js';

export const OFFLINE = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };

export const SETTINGS_REQUEST = 'settings';

const SWITCHES = {
  ...OFFLINE,
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  // A background subagent or command would go on after the result.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  // Offers TodoWrite in place of the task tools, which only some models get.
  CLAUDE_CODE_ENABLE_TASKS: '0',
  // Otherwise the tools on offer depend on the model, and on whether there is a gateway.
  ENABLE_TOOL_SEARCH: 'false',
};

const STREAMS = [
  '--print',
  '--input-format=stream-json',
  '--output-format=stream-json',
  '--verbose',
  // Only partial messages report a call's output tokens before the run ends.
  '--include-partial-messages',
  '--forward-subagent-text',
];

/** Claude Code would otherwise load instructions, skills, hooks and MCP servers from every parent of the workspace. */
const NO_DISCOVERY = ['--setting-sources', '', '--strict-mcp-config', '--no-session-persistence'];

/** Claude Code offers its search tools only when a flag names them. These rules grant no further access. */
const SEARCH_TOOLS = ['--allowedTools', 'Glob(./**),Grep(./**)'];

const line = (message: object) => `${JSON.stringify(message)}\n`;
const control = (request_id: string, subtype: string) =>
  line({ type: 'control_request', request_id, request: { subtype } });

function endpointVariables({ url, apiKey, headers, scripted }: ModelEndpoint): Record<string, string> {
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: apiKey,
    ANTHROPIC_CUSTOM_HEADERS: Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
    // Ten retries take three minutes. A script's token counts are made up, so they must not set off a compaction.
    ...(scripted ? { CLAUDE_CODE_MAX_RETRIES: '3', DISABLE_COMPACT: '1' } : {}),
  };
}

function mcpConfig({ settings, taskDir }: LaunchContext<Options>) {
  const servers = Object.entries(settings.options.mcp_servers ?? {}).map(([name, server]) => {
    if ('url' in server) return [name, { type: 'http', url: server.url }];
    const [command, ...args] = server.run.map((word) => word.replaceAll('{{task_dir}}', () => taskDir));
    return [name, { type: 'stdio', command, args }];
  });
  return { mcpServers: Object.fromEntries(servers) };
}

/** The absolute paths in the commands of the task's MCP servers, which a sandbox must make readable. */
function mcpPrograms({ settings, taskDir }: LaunchContext<Options>): string[] {
  return Object.values(settings.options.mcp_servers ?? {})
    .flatMap((server) => ('run' in server ? server.run : []))
    .map((word) => word.replaceAll('{{task_dir}}', () => taskDir))
    .filter((word) => isAbsolute(word));
}

export function launch(context: LaunchContext<Options>): Launch {
  const { settings, endpoint, providerUrl, closedNetwork, prompt, home, skillsDir, instructionsFile } = context;
  const { mode, offered, allow, deny } = permissionsOf(settings);
  const args = [...STREAMS, ...NO_DISCOVERY, '--permission-mode', mode];
  const files: Record<string, string> = {};
  const addFile = (name: string, content: string) => {
    files[name] = content;
    return join(home, name);
  };

  args.push(...(offered ? ['--tools', offered.join(',')] : SEARCH_TOOLS));
  // A gateway has names of its own for models, and may want the provider in them.
  if (settings.model) args.push(`--model=${endpoint ? settings.model : settings.model.replace(/^anthropic\//, '')}`);
  if (settings.variant) args.push('--effort', settings.variant);
  if (settings.options.mcp_servers) {
    args.push('--mcp-config', addFile('.claude/mcp-servers.json', JSON.stringify(mcpConfig(context))));
  }

  const instructions = [settings.system_prompt, instructionsFile && readFileSync(instructionsFile, 'utf8')];
  const appended = instructions.filter(Boolean).join('\n\n');
  if (appended) args.push('--append-system-prompt-file', addFile('.claude/system-prompt.md', appended));

  if (skillsDir) {
    const plugin = dirname(skillsDir);
    const manifest = { name: SKILLS_PLUGIN, skills: `./${basename(skillsDir)}` };
    addFile(relative(home, join(plugin, '.claude-plugin/plugin.json')), JSON.stringify(manifest));
    args.push('--plugin-dir', plugin);
    // A skill's other files lie outside the workspace, where a read needs approval.
    allow.push(`Read(/${skillsDir}/**)`);
  }

  const isAnthropic = providerUrl?.endsWith('/api.anthropic.com');
  // As a first party it asks Anthropic itself for this, which no placeholder can get. It would wait 5 s, then go on.
  if (isAnthropic) addFile('.claude/policy-limits.json', '{"restrictions":{}}');
  if (closedNetwork) deny.push('WebSearch');
  // WebFetch would first ask Anthropic about each host, and fail when it cannot.
  const skipWebFetchPreflight = closedNetwork || undefined;
  // Rules go as JSON, since the flags split theirs at commas. Inline, so that the agent has no file of them to edit.
  args.push(
    '--settings',
    JSON.stringify({ disableAutoMode: 'disable', skipWebFetchPreflight, permissions: { allow, deny } }),
  );

  // Unless it is marked as composed, a prompt that starts with /clear never reaches the model, and @FILE is pasted in.
  const message = line({ type: 'user', message: { role: 'user', content: prompt }, client_composed: true });
  return {
    args,
    env: {
      ...SWITCHES,
      ...(endpoint && endpointVariables(endpoint)),
      ...(providerUrl && { ANTHROPIC_BASE_URL: providerUrl }),
      // At any other base URL, Claude Code lays out and caches its system prompt differently.
      ...(isAnthropic && { _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL: '1' }),
    },
    files,
    readable: mcpPrograms(context),
    helpers: ['git', 'rg'],
    // The settings tell the decoder which effort Claude Code really applies.
    stdin: (settings.variant ? control(SETTINGS_REQUEST, 'get_settings') : '') + message,
    holdStdin: true,
    stop: { stdin: control('stop', 'interrupt') },
  };
}
