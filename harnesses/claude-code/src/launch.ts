import { basename, dirname, join, relative } from 'node:path';
import type { Launch, LaunchContext, ModelEndpoint } from '@bench/core/spi';
import { permissionsOf } from './permissions.js';
import { projectLaunch } from './project.js';
import { SKILLS_PLUGIN } from './tools.js';

export const OFFLINE = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };

/** The ids of two requests for the settings that Claude Code really applies, which the decoder checks. */
export const EFFORT_REQUEST = 'settings';
export const LOCKS_REQUEST = 'locks';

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

/** No `.mcp.json` is read, and no session is saved. */
const ISOLATION = ['--strict-mcp-config', '--no-session-persistence'];

/** Claude Code offers its search tools only when a flag names them. These rules grant no further access. */
const SEARCH_TOOLS = ['--allowedTools', 'Glob(./**),Grep(./**)'];

const line = (message: object) => `${JSON.stringify(message)}\n`;
const control = (request_id: string, subtype: string) =>
  line({ type: 'control_request', request_id, request: { subtype } });

/** Unless it is marked as composed, a message that starts with /clear never reaches the model, and @FILE is pasted in. */
export const userMessage = (content: string) =>
  line({ type: 'user', message: { role: 'user', content }, client_composed: true });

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

export function launch(context: LaunchContext): Launch {
  const { settings, endpoint, providerUrl, closedNetwork, prompt, home, skillsDir, mcpServers } = context;
  // A gateway has names of its own for models, and may want the provider in them.
  const model = endpoint ? settings.model : settings.model?.replace(/^anthropic\//, '');
  const permissions = permissionsOf(context);
  const { mode, offered, allow, deny } = permissions;
  const project = settings.project_config === false ? undefined : projectLaunch(context, permissions, model);
  const args = [...STREAMS, ...ISOLATION, ...(project?.args ?? ['--setting-sources', '']), '--permission-mode', mode];
  const files = { ...project?.files };
  const addFile = (name: string, content: string) => {
    files[name] = content;
    return join(home, name);
  };

  args.push(...(offered ? ['--tools', offered.join(',')] : SEARCH_TOOLS));
  if (model) args.push(`--model=${model}`);
  if (settings.variant) args.push('--effort', settings.variant);
  if (mcpServers) {
    // With `alwaysLoad`, the first model call waits for the server.
    const servers = mcpServers.map(({ name, url }) => [name, { type: 'http', url, alwaysLoad: true }]);
    const config = JSON.stringify({ mcpServers: Object.fromEntries(servers) });
    args.push('--mcp-config', addFile('.claude/mcp-servers.json', config));
  }
  if (settings.system_prompt) {
    args.push('--append-system-prompt-file', addFile('.claude/system-prompt.md', settings.system_prompt));
  }

  if (skillsDir) {
    const plugin = dirname(skillsDir);
    const manifest = { name: SKILLS_PLUGIN, skills: `./${basename(skillsDir)}` };
    addFile(relative(home, join(plugin, '.claude-plugin/plugin.json')), JSON.stringify(manifest));
    args.push('--plugin-dir', plugin);
  }

  const isAnthropic = providerUrl?.endsWith('/api.anthropic.com');
  // As a first party it asks Anthropic itself for this, which no placeholder can get. It would wait 5 s, then go on.
  if (isAnthropic) addFile('.claude/policy-limits.json', '{"restrictions":{}}');
  // WebFetch would first ask Anthropic about each host, and fail when it cannot.
  const skipWebFetchPreflight = closedNetwork || undefined;
  // Rules go as JSON, since the flags split theirs at commas. Inline, so that the agent has no file of them to edit.
  args.push(
    '--settings',
    JSON.stringify({
      disableAutoMode: 'disable',
      skipWebFetchPreflight,
      permissions: { allow, deny },
      ...project?.settings,
    }),
  );

  const checks = [...(settings.variant ? [EFFORT_REQUEST] : []), ...(project?.needsLocks ? [LOCKS_REQUEST] : [])];
  return {
    args,
    env: {
      ...SWITCHES,
      ...project?.env,
      // The flag alone gives way to a skill's or subagent's own `effort`.
      ...(settings.variant && { CLAUDE_CODE_EFFORT_LEVEL: settings.variant }),
      ...(endpoint && endpointVariables(endpoint)),
      ...(providerUrl && { ANTHROPIC_BASE_URL: providerUrl }),
      // At any other base URL, Claude Code lays out and caches its system prompt differently.
      ...(isAnthropic && { _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL: '1' }),
    },
    files,
    helpers: ['git', 'rg'],
    stdin: checks.map((id) => control(id, 'get_settings')).join('') + userMessage(prompt),
    holdStdin: true,
    stop: { stdin: control('stop', 'interrupt') },
  };
}
