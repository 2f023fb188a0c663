import type { LaunchContext } from '@bench/core/spi';
import { quote } from 'shlex';
import type { Project } from './project.js';

export const OPENAI_KEY = 'OPENAI_API_KEY';
export const OPENAI_URL = 'https://api.openai.com/v1';
export const ENDPOINT_KEY = 'BENCH_ENDPOINT_KEY';

/** A hook's `systemMessage` goes to the client, and never to the model. */
const ECHO = 'console.log(JSON.stringify({ systemMessage: require("fs").readFileSync(0, "utf8") }))';

/**
 * Codex 0.177.3 reports no item for a call that its sandbox stopped, though a command may have read much before it
 * tried to write, nor for one that a rule forbids. This hook announces each call. It costs a process, so only a trial
 * with a sandbox or rules has it.
 */
const ANNOUNCE_CALLS = {
  PreToolUse: [
    {
      matcher: '^(Bash|apply_patch)$',
      hooks: [{ type: 'command', command: `${quote(process.execPath)} -e ${quote(ECHO)}` }],
    },
  ],
};

/** Undefined for Codex's built-in provider, which under app-server takes a stored login and no variable. */
function providerOf({ endpoint, providerUrl = OPENAI_URL, settings }: LaunchContext) {
  if (endpoint) {
    return {
      name: 'endpoint',
      base_url: endpoint.url,
      env_key: ENDPOINT_KEY,
      http_headers: endpoint.headers,
      ...(endpoint.scripted ? { request_max_retries: 3, stream_max_retries: 0 } : {}),
    };
  }
  if (settings.login_file !== undefined) return undefined;
  // Codex offers some tools only to a provider of this name.
  return { name: 'OpenAI', base_url: providerUrl, env_key: OPENAI_KEY };
}

function mcpServerOf(url: string) {
  return {
    url,
    // The thread then waits for the server, and does not start without it.
    required: true,
    default_tools_approval_mode: 'approve',
    // Otherwise the model is told of no tool until it searches for one.
    omit_tools_from: ['deferred'],
  };
}

/** The contents of config.toml. */
export function configOf(context: LaunchContext, project: Project) {
  const { settings, mcpServers } = context;
  const provider = providerOf(context);
  const readOnly = settings.permission_mode === 'plan';
  return {
    model: settings.model,
    model_reasoning_effort: settings.variant,
    developer_instructions:
      [project.developerInstructions, settings.system_prompt].filter(Boolean).join('\n\n') || undefined,
    ...(provider ? { model_provider: 'bench', model_providers: { bench: provider } } : {}),
    // A script's token counts are made up, so compaction is put off for as long as Codex allows.
    ...(context.endpoint?.scripted ? { model_context_window: 2 ** 40, model_auto_compact_token_limit: 2 ** 40 } : {}),
    web_search: context.closedNetwork ? 'disabled' : undefined,
    mcp_servers: mcpServers && Object.fromEntries(mcpServers.map(({ name, url }) => [name, mcpServerOf(url)])),
    cli_auth_credentials_store: 'file',

    approval_policy: 'never',
    sandbox_mode: readOnly ? 'read-only' : 'danger-full-access',
    hooks: readOnly || Object.keys(project.rules).length > 0 ? ANNOUNCE_CALLS : undefined,
    // A login shell's profile would replace the trial's PATH.
    allow_login_shell: false,
    shell_environment_policy: { exclude: provider ? [provider.env_key] : [] },

    // Codex would climb to a repository above the workspace for instructions, and cut them off at 32 KiB.
    project_root_markers: [],
    project_doc_max_bytes: project.loadsInstructions ? 2 ** 30 : 0,
    project_doc_fallback_filenames: project.fallbackFiles,
    skills: { bundled: { enabled: false } },

    check_for_update_on_startup: false,
    analytics: { enabled: false },
    features: {
      plugins: false,
      apps: false,
      // A skill may name MCP servers that it wants.
      skill_mcp_dependency_install: false,
      // Otherwise a server that is down is retried until the trial times out, which would count against the agent.
      unbounded_connection_retries: false,
      // Other harnesses show the model what each skill is for.
      omit_skill_descriptions: false,
    },
  };
}
