import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Launch, LaunchContext } from '@bench/core/spi';
import { CONFIG_DIR, guardSource } from './guard.js';
import { ENDPOINT_KEY_VARIABLE, type ModelName, parseModel, providerConfig } from './model/provider.js';
import { observerSource } from './observer.js';
import { permissionRules } from './permissions.js';
import { pathsConfig } from './project.js';

const OBSERVER_FILE = `${CONFIG_DIR}/bench-observer.js`;
const GUARD_FILE = `${CONFIG_DIR}/bench-guard.js`;
const PATHS_FILE = `${CONFIG_DIR}/bench-paths.json`;
const SYSTEM_PROMPT_FILE = `${CONFIG_DIR}/system-prompt.md`;

/** Nothing is fetched or sent but model calls. */
export const OFFLINE_ENV = {
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
};

/** A workspace's opencode.json could override any rule of ours. These shut out its instructions and skills too. */
const ISOLATION_ENV = {
  OPENCODE_DISABLE_PROJECT_CONFIG: '1',
  OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
};

/** In a fresh HOME, 1.19.5 waits for an npm install of its plugin library unless it seems to be there. */
const INSTALLED_MARKS = {
  [`${CONFIG_DIR}/node_modules/`]: '',
  [`${CONFIG_DIR}/package-lock.json`]: JSON.stringify({
    packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } },
  }),
};

/** OpenCode expands `{env:NAME}` and `{file:PATH}` in the text before it parses it, so an escaped brace stays text. */
function literalJson(value: object): string {
  return JSON.stringify(value).replace(/\{(?=env:|file:)/g, '\\u007b');
}

function config(model: ModelName, context: LaunchContext): object {
  const { settings, home, mcpServers = [] } = context;
  return {
    enabled_providers: [model.provider],
    provider: { [model.provider]: providerConfig(model, context) },
    permission: { ...permissionRules(settings, mcpServers), ...(context.closedNetwork && { websearch: 'deny' }) },
    instructions: settings.system_prompt ? [join(home, SYSTEM_PROMPT_FILE)] : [],
    mcp: Object.fromEntries(mcpServers.map(({ name, url }) => [name, { type: 'remote', url, oauth: false }])),
    plugin: [OBSERVER_FILE, GUARD_FILE].map((file) => pathToFileURL(join(home, file)).href),
    share: 'disabled',
    autoupdate: false,
    snapshot: false,
  };
}

export function argsOf({ settings, workspace }: LaunchContext): string[] {
  return [
    'run',
    '--format=json',
    '--thinking',
    // Without this the run ends, with exit 0, at the first call that would ask. Denials stay in force.
    '--auto',
    // Without a title, OpenCode would generate one with a model call that no event reports.
    '--title=trial',
    `--dir=${workspace}`,
    `--model=${settings.model}`,
    ...(settings.variant === undefined ? [] : [`--variant=${settings.variant}`]),
  ];
}

export function launch(context: LaunchContext): Launch {
  const { settings, endpoint, home } = context;
  const model = parseModel(settings.model);
  if (!model) throw new Error('OpenCode needs a model, named as provider/model');
  return {
    args: argsOf(context),
    env: {
      ...OFFLINE_ENV,
      ...ISOLATION_ENV,
      // The only way to keep out a machine-wide /etc/opencode, which outranks every other configuration.
      OPENCODE_TEST_MANAGED_CONFIG_DIR: join(home, CONFIG_DIR, 'managed'),
      ...(settings.allowed_tools?.includes('WebSearch') && { OPENCODE_ENABLE_EXA: '1' }),
      ...(endpoint && { [ENDPOINT_KEY_VARIABLE]: endpoint.apiKey }),
      // A large repository's paths would not fit in a variable.
      OPENCODE_CONFIG: join(home, PATHS_FILE),
      OPENCODE_CONFIG_CONTENT: literalJson(config(model, context)),
    },
    files: {
      ...INSTALLED_MARKS,
      [PATHS_FILE]: literalJson(pathsConfig(context)),
      [OBSERVER_FILE]: observerSource(model),
      [GUARD_FILE]: guardSource(context),
      ...(settings.system_prompt && { [SYSTEM_PROMPT_FILE]: settings.system_prompt }),
    },
    helpers: ['git', 'rg'],
    stdin: context.prompt,
  };
}
