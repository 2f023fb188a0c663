import type { AgentEvent, Decoder, LaunchContext } from '@bench/core/spi';
import { profileOf } from '../agents/index.js';
import type { Options } from '../agents/options.js';
import { inputLine, type Report } from '../client/protocol.js';
import { ToolCalls } from './calls.js';
import { faultOf, stopEvents } from './endings.js';
import { chunkSchema, lineSchema, permissionSchema, toolCallSchema, updateSchema } from './output.js';

const END: AgentEvent = { type: 'end' };
/** A longer message is divided, so that memory stays bounded. */
const HELD_LENGTH = 2 ** 19;

/** It reports no step and no usage: the protocol marks no model call, and agents' own figures leave some out. */
export function decoder({ settings, mcpServers = [] }: LaunchContext<Options>): Decoder {
  const profile = profileOf(settings.options);
  const calls = new ToolCalls(profile, mcpServers);
  /** The message whose chunks are arriving. */
  let message: { type: 'text' | 'reasoning'; id: unknown; text: string } | undefined;
  /** An agent may greet the user when the session opens, which is neither work nor part of an answer. */
  let isPrompted = false;

  function finishMessage(): AgentEvent[] {
    const events = message ? [{ type: message.type, text: message.text }] : [];
    message = undefined;
    return events;
  }

  function onChunk(type: 'text' | 'reasoning', update: unknown): AgentEvent[] {
    const { content, messageId: id } = chunkSchema.parse(update);
    if (!content.text || !isPrompted) return [];
    if (message?.type === type && (!id || id === message.id) && message.text.length < HELD_LENGTH) {
      message.text += content.text;
      return [];
    }
    const finished = finishMessage();
    message = { type, id, text: content.text };
    return [...finished, { type: 'begun' }];
  }

  function onUpdate(params: unknown): AgentEvent[] {
    const { update } = updateSchema.parse(params);
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        return onChunk('text', update);
      case 'agent_thought_chunk':
        // Gemini CLI says so when a reply broke off, and then sends it again from its start.
        if (update._meta?.retry) message = undefined;
        return onChunk('reasoning', update);
      case 'tool_call':
        return [...finishMessage(), ...calls.report(toolCallSchema.parse(update), 'new')];
      case 'tool_call_update':
        return calls.report(toolCallSchema.parse(update), 'update');
      case 'usage_update':
        // The model has answered, if only with nothing.
        return update.used && isPrompted ? [{ type: 'begun' }] : [];
      default:
        return [];
    }
  }

  const finishTurn = (): AgentEvent[] => [...calls.unstarted(), ...finishMessage()];

  function onReport(report: Report): AgentEvent[] {
    switch (report.type) {
      case 'initialized':
        return [{ type: 'session', version: report.version }];
      case 'prompted':
        isPrompted = true;
        return [];
      case 'answered':
        return [...finishTurn(), ...stopEvents(report.stopReason, profile), END];
      case 'rejected':
        return [...finishTurn(), faultOf(report, profile !== undefined), END];
      case 'unfit':
        return [{ type: 'fault', source: 'environment', message: report.message }, END];
    }
  }

  return {
    wholeMessages: true,
    followUp: (prompt) => inputLine({ prompt }),
    line(text) {
      const line = lineSchema.parse(JSON.parse(text));
      if ('bench' in line) return onReport(line.bench);
      if (line.method === 'session/update') return onUpdate(line.params);
      if (line.method !== 'session/request_permission') return [];
      return [...finishMessage(), ...calls.report(permissionSchema.parse(line.params).toolCall, 'request')];
    },
    end: finishTurn,
  };
}
