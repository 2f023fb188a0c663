import type { AgentEvent, AgentSettings, Decoder, LaunchContext, Tokens } from '@bench/core/spi';
import { rpc } from './launch.js';
import { lineSchema, type Reply, type State, stateSchema, type ToolEnd, type Usage } from './output.js';
import { targetOf } from './tools.js';

/** Pi's output count includes reasoning. It writes zeros when the provider reported nothing. */
function tokensOf(usage: Usage | undefined): Tokens | null {
  if (!usage || usage.input + usage.output + usage.cacheRead + usage.cacheWrite === 0) return null;
  const reasoning = Math.min(usage.reasoning, usage.output);
  return {
    input: usage.input,
    cache_read: usage.cacheRead,
    cache_write: usage.cacheWrite,
    output: usage.output - reasoning,
    reasoning,
  };
}

function contentOf({ content }: Reply): AgentEvent[] {
  return content.flatMap(({ text, thinking }): AgentEvent[] => {
    if (text) return [{ type: 'text', text }];
    return thinking ? [{ type: 'reasoning', text: thinking }] : [];
  });
}

function toolEnd({ toolCallId, toolName, isError, result }: ToolEnd): AgentEvent {
  const output = result.content.flatMap(({ text }) => text ?? []).join('\n');
  const failure = output === `Tool ${toolName} not found` ? 'refused' : 'error';
  return {
    type: 'tool_end',
    id: toolCallId,
    status: isError ? failure : 'completed',
    output,
    exitCode: result.structuredContent?.exit_code,
    metadata: result.details,
  };
}

/** Pi has no field for the status. By provider, it leads the message, stands in brackets, or is a JSON `code`. */
function providerFault(type: 'fault' | 'retry', message: string): AgentEvent {
  const status = /(?:^|^[\w ]+ \(|"code": ?)([45]\d\d)\b/.exec(message)?.[1];
  return { type, source: 'provider', message, status: status ? Number(status) : undefined };
}

/** Pi in RPC mode would wait for the next command for ever; `end` closes its input, and that stops it. */
function giveUp(message: string): AgentEvent[] {
  return [{ type: 'fault', source: 'harness', message }, { type: 'end' }];
}

/** Pi silently matches `--model` loosely, and silently lowers a thinking level that the model lacks. */
function checkChoice(state: State, { model, variant }: AgentSettings): AgentEvent[] {
  const chosen = `${state.model.provider}/${state.model.id}`;
  if (chosen !== model) {
    return giveUp(
      `pi chose the model ${chosen} for "${model}". Write the exact name, as \`pi --list-models\` shows it.`,
    );
  }
  if (variant !== undefined && state.thinkingLevel !== variant) {
    return giveUp(
      `pi changed the variant "${variant}" to "${state.thinkingLevel}" for ${chosen}. Write a level that the model has.`,
    );
  }
  return [{ type: 'session', model: chosen }];
}

export function decoder({ settings, skillsDir }: LaunchContext): Decoder {
  let unrecovered: string | undefined;
  let borrowedPrice = false;
  let isCutOff = false;

  function usageEvent(usage: Usage | undefined, model?: string): AgentEvent {
    // A model without a price costs 0 to Pi.
    const costUsd = borrowedPrice ? undefined : usage?.cost?.total || undefined;
    return { type: 'usage', tokens: tokensOf(usage), costUsd, model };
  }

  function onReply(reply: Reply): AgentEvent[] {
    const usage = usageEvent(reply.usage, `${reply.provider}/${reply.responseModel ?? reply.model}`);
    unrecovered = reply.stopReason === 'error' ? (reply.errorMessage ?? 'The model call failed.') : undefined;
    isCutOff = reply.stopReason === 'length';
    if (reply.stopReason !== 'error' && reply.stopReason !== 'aborted') {
      return [{ type: 'step' }, ...contentOf(reply), usage];
    }
    // A failed model call does not count as a step, but it used tokens if the model had begun to answer.
    return reply.content.length > 0 || tokensOf(reply.usage) ? [usage] : [];
  }

  function onState(state: State): AgentEvent[] {
    // For an id outside its catalogue, Pi copies another model's entry, prices included, and uses the id as its name.
    borrowedPrice = state.model.name === state.model.id;
    return checkChoice(state, settings);
  }

  return {
    wholeMessages: true,
    followUp: (message) => rpc({ type: 'prompt', message }),
    line(text) {
      const line = lineSchema.parse(JSON.parse(text));
      switch (line.type) {
        case 'response':
          if (!line.success) return giveUp(line.error ?? `pi rejected the command ${line.command}`);
          return line.command === 'get_state' ? onState(stateSchema.parse(line.data)) : [];
        case 'turn_start':
          return [{ type: 'request' }];
        case 'auto_retry_start':
          return [providerFault('retry', unrecovered ?? 'The model call failed.')];
        case 'message_end':
          return line.message.role === 'assistant' ? onReply(line.message) : [];
        case 'tool_execution_start': {
          const target = targetOf(line.toolName, line.args, skillsDir);
          return [{ type: 'tool_start', id: line.toolCallId, name: line.toolName, input: line.args, target }];
        }
        case 'tool_execution_end':
          return [toolEnd(line)];
        case 'compaction_end':
          return line.result ? [usageEvent(line.result.usage)] : [];
        case 'extension_error':
          return giveUp(line.error);
        case 'agent_settled':
          if (isCutOff && !line.aborted) return [{ type: 'model_failure', reason: 'output_cap' }, { type: 'end' }];
          // Pi exits 0 after any model error, so the last reply is the only sign of one.
          return unrecovered !== undefined && !line.aborted
            ? [providerFault('fault', unrecovered), { type: 'end' }]
            : [{ type: 'end' }];
        default:
          return [];
      }
    },
  };
}
