import type { LaunchContext } from '@bench/core/spi';
import { quote } from 'shlex';

export const OPENAI_KEY = 'OPENAI_API_KEY';
export const OPENAI_URL = 'https://api.openai.com/v1';
export const ENDPOINT_KEY = 'BENCH_ENDPOINT_KEY';

/** A hook's `systemMessage` goes to the client, and never to the model. */
const ECHO = 'console.log(JSON.stringify({ systemMessage: require("fs").readFileSync(0, "utf8") }))';

/**
 * Codex 0.177.3 reports no item for a call that its sandbox stopped, though a command may have read much before it
 * tried to write. This hook announces each call. It costs a process, so only a sandboxed trial has it.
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

/** The contents of config.toml. */
export function configOf(context: LaunchContext) {
  const { settings } = context;
  const provider = providerOf(context);
  const readOnly = settings.permission_mode === 'plan';
  return {
    model: settings.model,
    model_reasoning_effort: settings.variant,
    developer_instructions: settings.system_prompt,
    ...(provider ? { model_provider: 'bench', model_providers: { bench: provider } } : {}),
    // A script's token counts are made up, so compaction is put off for as long as Codex allows.
    ...(context.endpoint?.scripted ? { model_context_window: 2 ** 40, model_auto_compact_token_limit: 2 ** 40 } : {}),
    web_search: context.closedNetwork ? 'disabled' : undefined,
    cli_auth_credentials_store: 'file',

    approval_policy: 'never',
    sandbox_mode: readOnly ? 'read-only' : 'danger-full-access',
    hooks: readOnly ? ANNOUNCE_CALLS : undefined,
    // A login shell's profile would replace the trial's PATH.
    allow_login_shell: false,
    shell_environment_policy: { exclude: provider ? [provider.env_key] : [] },

    // Codex would climb to a repository above the workspace for instructions, and cut them off at 32 KiB.
    project_root_markers: [],
    project_doc_max_bytes: 2 ** 30,
    skills: { bundled: { enabled: false } },

    check_for_update_on_startup: false,
    analytics: { enabled: false },
    features: {
      plugins: false,
      apps: false,
      // Otherwise a server that is down is retried until the trial times out, which would count against the agent.
      unbounded_connection_retries: false,
      // Other harnesses show the model what each skill is for.
      omit_skill_descriptions: false,
    },
  };
}
