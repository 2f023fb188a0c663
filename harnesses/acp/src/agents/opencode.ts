import { join, resolve } from 'node:path';
import { type LaunchContext, type MockToolStep, type NativeCall, parseMcpTool } from '@bench/core/spi';
import type { Profile } from './profile.js';

const TESTED_VERSION = '1.19.5';
const CONFIG_DIR = '.config/opencode';
const ENDPOINT_KEY_VARIABLE = 'BENCH_ENDPOINT_API_KEY';

const QUIET = {
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
};

/** OpenCode 1.19.5 does not pass a subagent's request for permission on to the client, and waits for ever. */
const NEVER_ASK = { external_directory: 'allow', doom_loop: 'allow', read: 'allow' };

/** `version`: the provider's own client adds it to a base URL, and the one in OpenCode does not. */
const PROVIDERS = new Map([
  [
    'anthropic',
    { key: 'ANTHROPIC_API_KEY', url: 'https://api.anthropic.com', urlVariable: 'ANTHROPIC_BASE_URL', version: 'v1' },
  ],
  [
    'google',
    {
      key: 'GOOGLE_GENERATIVE_AI_API_KEY',
      url: 'https://generativelanguage.googleapis.com',
      urlVariable: 'GOOGLE_GEMINI_BASE_URL',
      version: 'v1beta',
    },
  ],
  ['openai', { key: 'OPENAI_API_KEY', url: 'https://api.openai.com/v1', urlVariable: 'OPENAI_BASE_URL' }],
  ['openrouter', { key: 'OPENROUTER_API_KEY', url: 'https://openrouter.ai/api/v1' }],
]);

function parseModel(model = ''): { provider: string; id: string } {
  const [, provider = '', id = ''] = /^([^/\s]+)\/(\S+)$/.exec(model) ?? [];
  return { provider, id };
}

function call(step: MockToolStep, { workspace }: { workspace: string }): NativeCall | undefined {
  switch (step.tool) {
    case 'Read':
      return { name: 'read', input: { filePath: resolve(workspace, step.input.path) } };
    case 'Write':
      return { name: 'write', input: { filePath: resolve(workspace, step.input.path), content: step.input.content } };
    case 'Edit': {
      const { path, old: oldString, new: newString } = step.input;
      return { name: 'edit', input: { filePath: resolve(workspace, path), oldString, newString } };
    }
    case 'Bash':
    case 'Glob':
    case 'Grep':
    case 'WebFetch':
      return { name: step.tool.toLowerCase(), input: step.input };
    case 'Agent':
    case 'Task':
      return { name: 'task', input: { description: 'Subtask', prompt: step.input.prompt, subagent_type: 'general' } };
    default: {
      const mcp = parseMcpTool(step.tool);
      return mcp && { name: `${mcp.server}_${mcp.tool}`.replace(/[^\w-]/g, '_'), input: step.input };
    }
  }
}

function config({ settings, endpoint, providerUrl = '', instructionsFile, closedNetwork }: LaunchContext): object {
  const { provider, id } = parseModel(settings.model);
  const url = endpoint?.url ?? providerUrl;
  const version = /\/v\d\w*$/.test(url) ? undefined : PROVIDERS.get(provider)?.version;
  return {
    model: settings.model,
    enabled_providers: [provider],
    provider: {
      [provider]: {
        ...(endpoint && { env: [ENDPOINT_KEY_VARIABLE] }),
        options: { baseURL: version ? `${url}/${version}` : url, headers: endpoint?.headers },
        // A model that is declared works although it is newer than OpenCode's catalogue.
        models: { [id]: {} },
      },
    },
    permission: { ...NEVER_ASK, ...(closedNetwork && { websearch: 'deny' }) },
    instructions: instructionsFile ? [instructionsFile] : [],
    agent: { title: { disable: true } },
    share: 'disabled',
    snapshot: false,
  };
}

export const opencode: Profile = {
  contract: { model: 'enforced', endpoint: 'enforced' },
  program: {
    install: `npm install --global opencode-ai@${TESTED_VERSION}`,
    testedVersion: TESTED_VERSION,
    versionArgs: ['--version'],
    versionEnv: QUIET,
  },
  acpArguments: ['acp'],
  provider: ({ model }) => PROVIDERS.get(parseModel(model).provider),
  refuseModel({ model, endpoint }) {
    const { provider } = parseModel(model);
    if (!provider) {
      const fix = 'write one, such as anthropic/claude-sonnet-4-6, or run with --mock-llm';
      return { message: 'OpenCode needs a model, named as provider/model', fix };
    }
    if (endpoint || PROVIDERS.has(provider)) return undefined;
    return {
      message: `the acp harness does not know where the provider "${provider}" is`,
      fix: `name a model of ${[...PROVIDERS.keys()].join(', ')}; or set agent.endpoint; or use harness: opencode`,
    };
  },
  mock: { wire: 'openai-chat', model: 'bench/scripted', call },
  configure: (context) => ({
    env: {
      ...QUIET,
      // With these on, it would also load the files of every folder above the workspace, and the machine's own.
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      OPENCODE_DISABLE_CLAUDE_CODE: '1',
      OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
      OPENCODE_TEST_MANAGED_CONFIG_DIR: join(context.home, CONFIG_DIR, 'managed'),
      // It expands `{env:NAME}` and `{file:PATH}` before it parses the text, so an escaped brace stays a brace.
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config(context)).replace(/\{(?=env:|file:)/g, '\\u007b'),
      ...(context.endpoint && { [ENDPOINT_KEY_VARIABLE]: context.endpoint.apiKey }),
    },
    // In a fresh HOME it installs its plugin library from npm, unless that seems to be there.
    files: {
      [`${CONFIG_DIR}/node_modules/`]: '',
      [`${CONFIG_DIR}/package-lock.json`]: '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}',
    },
  }),
  projectFiles: (paths) => paths.filter((path) => /(^|\/)AGENTS\.md$/.test(path)),
  // The title of a call is the tool's name until its input is known.
  toolName: ({ title }) => title ?? undefined,
};
