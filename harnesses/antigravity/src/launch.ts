import { existsSync } from 'node:fs';
import { type Launch, type LaunchContext, type McpServerAccess, mcpTool } from '@bench/core/spi';
import { checkedMessage, modelId } from './contract.js';
import { findGlobRule, RULE_FILES, skillFolders } from './project.js';
import { scriptArgs } from './python.js';
import { enabledTools, isRestricted, mcpToolName, tools } from './tools.js';

/** The scripted model needs no pause between retries, and may call withheld tools more often than a real one. */
const SCRIPTED_RETRY = { api_retry: { initial_sleep_duration_ms: 10 }, model_output_retry: { max_retries: 100 } };

/** 0.1.22 silently leaves out a tool whose name the Gemini API would not take. */
function mcpServer({ name, url, tools }: McpServerAccess) {
  const lost = tools.find((tool) => !/^[\w-]{1,64}$/.test(mcpToolName(name, tool)));
  if (lost) {
    const why = `"${mcpToolName(name, lost)}" must be at most 64 letters, digits, _ and -`;
    throw new Error(`it cannot offer ${mcpTool(name, lost)}, since ${why}: list it in disallowed_tools, or rename it`);
  }
  // Otherwise the model is offered one tool that calls any of them.
  return { name, url, force_all_tools_eager: true };
}

/** The request goes over standard input, which keeps an endpoint's key out of the agent's environment. */
export function launch(context: LaunchContext): Launch {
  const { settings, endpoint, providerUrl, closedNetwork, prompt, workspace, skillsDir, mcpServers = [] } = context;
  if (settings.model === undefined) throw new Error('antigravity needs a model');
  const loadsProject = settings.project_config !== false;
  const rule = !loadsProject && findGlobRule(workspace);
  if (rule) throw new Error(`it loads ${rule} even under project_config: false, so list that file in workspace.remove`);
  const enabled = enabledTools(settings).filter((tool) => !(closedNetwork && tools.WebSearch.includes(tool)));
  const request = {
    prompt: checkedMessage(prompt),
    model: modelId(settings.model),
    endpoint: {
      base_url: endpoint?.url ?? providerUrl,
      api_key: endpoint?.apiKey,
      http_headers: endpoint?.headers,
      options: { thinking_level: settings.variant },
    },
    instructions: settings.system_prompt || undefined,
    rule_files: loadsProject ? RULE_FILES : [],
    skills_paths: [
      ...(skillsDir ? [skillsDir] : []),
      ...(loadsProject ? skillFolders(workspace).filter(existsSync) : []),
    ],
    mcp_servers: mcpServers.map(mcpServer),
    enabled_tools: enabled,
    confine_subagents: isRestricted(settings) && enabled.includes('invoke_subagent'),
    retry: endpoint?.scripted ? SCRIPTED_RETRY : undefined,
  };
  return {
    args: scriptArgs('run_agent.py'),
    helpers: ['localharness', 'git', 'grep', 'rg'],
    stdin: `${JSON.stringify(request)}\n`,
    holdStdin: true,
    stop: { stdin: 'stop\n' },
  };
}
