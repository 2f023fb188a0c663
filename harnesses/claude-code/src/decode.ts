import type { AgentEvent, Decoder, LaunchContext } from '@bench/core/spi';
import { ModelCalls } from './calls.js';
import { EFFORT_REQUEST, LOCKS_REQUEST, userMessage } from './launch.js';
import {
  type AssistantLine,
  lineSchema,
  type ResponseLine,
  type ResultLine,
  type SystemLine,
  type UserLine,
} from './output.js';
import { targetOf } from './tools.js';

/** The model named in a reply that Claude Code wrote itself, to report an error. */
const SYNTHETIC = '<synthetic>';

const END: AgentEvent = { type: 'end' };

const giveUp = (message: string): AgentEvent[] => [{ type: 'fault', source: 'harness', message }, END];

function contentOf({ content }: AssistantLine['message'], subagent: string | undefined): AgentEvent[] {
  return content.flatMap(({ type, text, thinking, id, name, input }): AgentEvent[] => {
    if (text) return [{ type: 'text', text, subagent }];
    if (thinking) return [{ type: 'reasoning', text: thinking, subagent }];
    if (type !== 'tool_use' || !id || !name) return [];
    return [{ type: 'tool_start', id, name, input, target: targetOf(name, input), subagent }];
  });
}

function toolEnds({ message, tool_result_meta }: UserLine): AgentEvent[] {
  return message.content.flatMap(({ tool_use_id: id, is_error, content = '' }): AgentEvent[] => {
    if (id === undefined) return [];
    const output = typeof content === 'string' ? content : content.flatMap(({ text }) => text ?? []).join('\n');
    if (!is_error) return [{ type: 'tool_end', id, status: 'completed', output }];
    const meta = tool_result_meta.find((entry) => entry.id === id);
    const refused = meta?.permission_decision?.decision === 'reject' || meta?.call_ended === 'target_unavailable';
    // There is no field for a command's exit code.
    const code = /^Exit code (\d+)/.exec(output)?.[1];
    const exitCode = code === undefined ? undefined : Number(code);
    return [{ type: 'tool_end', id, status: refused ? 'refused' : 'error', output, exitCode }];
  });
}

/** Claude Code would go on without a server or a plugin that did not load. */
function onInit({ model, mcp_servers = [], plugin_errors = [] }: SystemLine): AgentEvent[] {
  const server = mcp_servers.find(({ status }) => status !== 'connected');
  if (server) return giveUp(`the MCP server "${server.name}" did not connect: ${server.status}`);
  if (plugin_errors.length > 0)
    return giveUp(`skills, hooks or subagents did not load: ${JSON.stringify(plugin_errors)}`);
  return [{ type: 'session', model }];
}

/** Claude Code retries a rejected key for three minutes. One retry is allowed, since it may be renewing a login. */
function onRetry({ error_status, attempt }: SystemLine): AgentEvent[] {
  if (error_status !== 401 || (attempt ?? 0) < 2) {
    const message = `the model's server ${error_status ? `answered with status ${error_status}` : 'did not answer'}`;
    return [{ type: 'retry', source: 'provider', status: error_status ?? undefined, message }];
  }
  const message = "the model's server rejected the key or the login with status 401";
  return [{ type: 'fault', source: 'provider', status: 401, message }, END];
}

/** Claude Code silently lowers or drops an effort level that the model lacks. */
function checkEffort({ response }: ResponseLine, variant: string | undefined): AgentEvent[] {
  if (response.request_id !== EFFORT_REQUEST) return [];
  const applied = response.response?.applied;
  if (!applied) return giveUp('claude-code did not say which effort it applies, so the variant cannot be checked');
  if (applied.effort === variant) return [];
  const change = `changed the variant "${variant}" to "${applied.effort ?? 'none'}" for ${applied.model}`;
  return giveUp(`claude-code ${change}. Write a level that the model has.`);
}

/** Claude Code drops `--managed-settings` where an administrator manages its settings. */
function checkLocks({ response }: ResponseLine): AgentEvent[] {
  if (response.request_id !== LOCKS_REQUEST || response.response?.effective?.allowManagedPermissionRulesOnly) return [];
  return giveUp(
    "claude-code ignored the settings that keep the workspace's skills and subagents within the task's restrictions. " +
      'Set agent.project_config to false, or parentSettingsBehavior to "merge" in its managed settings.',
  );
}

/** After a model error the subtype is still `success`, so only `is_error` shows the failure. */
function faultOf(result: ResultLine): AgentEvent[] {
  if (result.stop_reason === 'refusal') return [{ type: 'model_failure', reason: 'refusal' }];
  if (result.api_error === 'max_output_tokens') return [{ type: 'model_failure', reason: 'output_cap' }];
  if (result.terminal_reason === 'prompt_too_long') return [{ type: 'model_failure', reason: 'context_overflow' }];
  if (!result.is_error) return [];
  const message = result.result || result.errors?.join('\n') || result.subtype;
  if (result.terminal_reason !== 'api_error') return [{ type: 'fault', source: 'harness', message }];
  return [{ type: 'fault', source: 'provider', message, status: result.api_error_status ?? undefined }];
}

export function decoder({ settings, price, endpoint }: LaunchContext): Decoder {
  const calls = new ModelCalls(price === undefined || endpoint?.scripted === true);
  let mainModel: string | undefined;

  return {
    wholeMessages: true,
    followUp: userMessage,
    line(text) {
      const line = lineSchema.parse(JSON.parse(text));
      switch (line.type) {
        case 'system':
          if (line.subtype !== 'init') return line.subtype === 'api_retry' ? onRetry(line) : [];
          mainModel = line.model;
          return onInit(line);
        case 'control_response':
          return [...checkEffort(line, settings.variant), ...checkLocks(line)];
        case 'stream_event':
          return calls.onStream(line);
        case 'assistant': {
          if (line.message.model === SYNTHETIC) return [];
          const subagent = line.parent_tool_use_id ?? undefined;
          return [...calls.onBlock(line.message, subagent), ...contentOf(line.message, subagent)];
        }
        case 'user':
          return toolEnds(line);
        case 'result':
          // The fault comes first, or totals that pass a limit would hide it.
          return [...faultOf(line), ...calls.onTotals(line.modelUsage, mainModel), END];
        default:
          return [];
      }
    },
    end: () => calls.end(),
  };
}
