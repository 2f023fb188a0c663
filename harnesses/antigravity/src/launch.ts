import { readFileSync } from 'node:fs';
import type { Launch, LaunchContext } from '@bench/core/spi';
import { modelId, refusePrompt } from './contract.js';
import { scriptArgs } from './python.js';
import { enabledTools, isRestricted, tools } from './tools.js';

/** The scripted model needs no pause between retries, and may call withheld tools more often than a real one. */
const SCRIPTED_RETRY = { api_retry: { initial_sleep_duration_ms: 10 }, model_output_retry: { max_retries: 100 } };

/** The request goes over standard input, which keeps an endpoint's key out of the agent's environment. */
export function launch(context: LaunchContext): Launch {
  const { settings, endpoint, providerUrl, closedNetwork, prompt, skillsDir, instructionsFile } = context;
  if (settings.model === undefined) throw new Error('antigravity needs a model');
  // What bench adds to a task's prompt can take it past the limit.
  const refusal = refusePrompt(prompt);
  if (refusal) throw new Error(`${refusal.message}: ${refusal.fix}`);
  const enabled = enabledTools(settings).filter((tool) => !(closedNetwork && tools.WebSearch.includes(tool)));
  // The SDK reads no AGENTS.md.
  const instructions = [settings.system_prompt, instructionsFile && readFileSync(instructionsFile, 'utf8')];
  const request = {
    prompt,
    model: modelId(settings.model),
    endpoint: {
      base_url: endpoint?.url ?? providerUrl,
      api_key: endpoint?.apiKey,
      http_headers: endpoint?.headers,
      options: { thinking_level: settings.variant },
    },
    instructions: instructions.filter(Boolean).join('\n\n') || undefined,
    skills_paths: skillsDir ? [skillsDir] : [],
    enabled_tools: enabled,
    confine_subagents: isRestricted(settings) && enabled.includes('invoke_subagent'),
    retry: endpoint?.scripted ? SCRIPTED_RETRY : undefined,
  };
  return {
    args: scriptArgs('run_turn.py'),
    helpers: ['localharness', 'git', 'grep', 'rg'],
    stdin: `${JSON.stringify(request)}\n`,
    holdStdin: true,
    stop: { stdin: 'stop\n' },
  };
}
