import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type LaunchContext, type MockToolStep, type NativeCall, parseMcpTool } from '@bench/core/spi';
import type { Profile } from './profile.js';

const TESTED_VERSION = '0.72.0';
const AUTH_TYPE = 'gemini-api-key';
const SETTINGS_FILE = '.gemini/settings.json';
const MAX_TOOL_NAME_LENGTH = 63;

/** Gemini CLI 0.72.0 asks for the second model when it is given the first, and says nothing of that. */
const REPLACED_MODELS = new Map([
  ['gemini-3-pro-preview', 'gemini-3.1-pro-preview'],
  ['gemini-3-flash', 'gemini-3.8-flash'],
  ['gemini-3.5-flash', 'gemini-3.8-flash'],
  ['gemini-3.1-flash-lite', 'gemini-3.5-flash-lite'],
]);

/** Without the first, it starts a second process only to raise Node's memory limit. */
const QUIET = { GEMINI_CLI_NO_RELAUNCH: 'true', GEMINI_TELEMETRY_ENABLED: 'false' };

const withoutProvider = (model: string): string => model.replace(/^google\//, '');

function mcpToolName(server: string, tool: string): string {
  const name = `${server}_${tool}`.replace(/^(mcp_)?/, 'mcp_').replace(/[^\w.:-]/g, '_');
  return name.length > MAX_TOOL_NAME_LENGTH ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}

function call(step: MockToolStep): NativeCall | undefined {
  switch (step.tool) {
    case 'Read':
      return { name: 'read_file', input: { file_path: step.input.path } };
    case 'Write':
      return { name: 'write_file', input: { file_path: step.input.path, content: step.input.content } };
    case 'Edit': {
      const { path: file_path, old: old_string, new: new_string } = step.input;
      return { name: 'replace', input: { file_path, old_string, new_string, instruction: 'Replace the text.' } };
    }
    case 'Bash':
      return { name: 'run_shell_command', input: step.input };
    case 'Glob':
    case 'Grep': {
      const input = { pattern: step.input.pattern, dir_path: step.input.path };
      return { name: step.tool === 'Glob' ? 'glob' : 'grep_search', input };
    }
    case 'Skill':
      return { name: 'activate_skill', input: step.input };
    case 'Agent':
    case 'Task':
      return { name: 'invoke_agent', input: { agent_name: 'generalist', prompt: step.input.prompt } };
    default: {
      const mcp = parseMcpTool(step.tool);
      return mcp && { name: mcpToolName(mcp.server, mcp.tool), input: step.input };
    }
  }
}

function userSettings({ closedNetwork }: LaunchContext): object {
  return {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    security: { auth: { selectedType: AUTH_TYPE } },
    // With no markers, it looks in no folder above the workspace.
    context: { fileName: ['GEMINI.md', 'AGENTS.md'], memoryBoundaryMarkers: [] },
    // It lists its two built-in skills in an order that varies. This one is about moving to another product.
    skills: { disabled: ['antigravity-support'] },
    ...(closedNetwork && { tools: { exclude: ['google_web_search'] } }),
  };
}

/** The workspace's settings outrank any that bench can give, and another way to log in has another server. */
function checkWorkspace(workspace: string): void {
  const file = join(workspace, SETTINGS_FILE);
  const text = existsSync(file) && statSync(file).isFile() ? readFileSync(file, 'utf8') : '';
  const chosen = /"selectedType"\s*:\s*"([^"]*)"/.exec(text)?.[1];
  if (!chosen || chosen === AUTH_TYPE) return;
  throw new Error(
    `the workspace's ${SETTINGS_FILE} sets security.auth.selectedType, which would send model calls past bench's gateway. Replace that file with workspace.files`,
  );
}

export const gemini: Profile = {
  contract: { model: 'enforced', endpoint: 'enforced' },
  program: {
    install: `npm install --global @google/gemini-cli@${TESTED_VERSION}`,
    testedVersion: TESTED_VERSION,
    versionArgs: ['--version'],
    versionEnv: QUIET,
  },
  acpArguments: ['--acp', '--experimental-acp'],
  provider: () => ({
    url: 'https://generativelanguage.googleapis.com',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    key: 'GEMINI_API_KEY',
  }),
  refuseModel({ model, endpoint }) {
    const id = withoutProvider(model ?? '');
    const successor = REPLACED_MODELS.get(id);
    if (successor) return { message: `Gemini CLI would ask ${successor} in place of ${id}`, fix: `write ${successor}` };
    if (endpoint || !id.includes('/')) return undefined;
    return { message: `Gemini CLI cannot ask "${model}"`, fix: 'name a Gemini model, such as google/gemini-2.5-pro' };
  },
  mock: { wire: 'gemini', model: 'scripted', call },
  configure(context) {
    const { endpoint, providerUrl, settings } = context;
    checkWorkspace(context.workspace);
    const url = endpoint?.url ?? providerUrl;
    const headers = Object.entries(endpoint?.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
    const hasMode = settings.options.run.some((word) => /^(-y|--yolo|--approval-mode)(=|$)/.test(word));
    return {
      // In its default mode it refuses to start a subagent, without asking the client.
      args: hasMode ? [] : ['--yolo'],
      env: {
        ...QUIET,
        // In a folder that it does not trust, it loads no instructions and connects to no MCP server.
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        // It adds the API's version itself.
        ...(url && { GOOGLE_GEMINI_BASE_URL: url.replace(/\/v\d\w*\/?$/, '') }),
        ...(endpoint && { GEMINI_API_KEY: endpoint.apiKey, GEMINI_CLI_CUSTOM_HEADERS: headers.join(', ') }),
        ...(settings.model && { GEMINI_MODEL: withoutProvider(settings.model) }),
      },
      files: { [SETTINGS_FILE]: JSON.stringify(userSettings(context)) },
    };
  },
  projectFiles: (paths) => paths.filter((path) => /(^|\/)(GEMINI|AGENTS)\.md$|^\.(gemini|agents)\/skills\//.test(path)),
  // It begins the id of a call with the tool's name.
  toolName: ({ toolCallId }) => /^(.+)__/.exec(toolCallId)?.[1],
  mcpToolName,
  maxTokensMeans: 'context_overflow',
};
