import type { AgentEvent, Decoder } from '@bench/core/spi';
import { callEnd, callStart } from './calls.js';
import { type FinishPart, type Line, lineSchema, type SessionError, type ToolPart } from './lines.js';

/** OpenCode asks again at once, and for ever, when a reply has no finish reason. This many in a row are a fault. */
const MAX_UNFINISHED_REPLIES = 3;

const PROVIDER_ERRORS = ['APIError', 'ProviderAuthError'];
/** From bench's own client, which lost the server, and from its plugin, which found an MCP server unconnected. */
const OWN_ERRORS = ['AttachError', 'McpError'];

function fault({ name, data }: SessionError): AgentEvent {
  const source = PROVIDER_ERRORS.includes(name) ? 'provider' : OWN_ERRORS.includes(name) ? 'environment' : 'harness';
  if (name === 'ContextOverflowError') return { type: 'model_failure', reason: 'context_overflow' };
  if (name === 'ContentFilterError') return { type: 'model_failure', reason: 'refusal' };
  return { type: 'fault', source, message: data?.message ?? name, status: data?.statusCode };
}

function usage({ tokens: used, cost }: FinishPart, subagent: string | undefined): AgentEvent {
  const { input, output, reasoning, cache } = used;
  const tokens = { input, cache_read: cache.read, cache_write: cache.write, output, reasoning };
  // OpenCode writes zero both for usage that the provider did not send and for a price that it does not have.
  const known = Object.values(tokens).some((count) => count > 0);
  return { type: 'usage', tokens: known ? tokens : null, costUsd: cost > 0 ? cost : undefined, subagent };
}

export class OpenCodeDecoder implements Decoder {
  /** By message id, since a message is one model call however often it is retried. */
  private readonly steps = new Map<string, { finished: boolean; calledTool: boolean }>();
  /** The id under which each tool part was reported. */
  private readonly callIds = new Map<string, string>();
  private readonly usedCallIds = new Set<string>();
  private readonly delegatedSessions = new Set<string>();
  private readonly reportedSessions = new Set<string>();
  /** By session. */
  private readonly unfinishedReplies = new Map<string, number>();
  /** OpenCode answers this error by compacting the conversation, so it is a fault only if no step follows. */
  private overflow: SessionError | undefined;
  /** The main agent's last reply ended at the limit of output. */
  private isCutOff = false;
  private variantUnchecked: boolean;
  /** The attach client has not confirmed that it saw all of the server's model calls. */
  private unaccounted = false;

  private mainSession: string | undefined;

  /** @param args those of the first launch */
  constructor(
    variant?: string,
    private readonly args: readonly string[] = [],
  ) {
    this.variantUnchecked = variant !== undefined;
  }

  readonly wholeMessages = true;

  line(text: string): AgentEvent[] {
    const line = lineSchema.parse(JSON.parse(text));
    if (line.type === 'model') {
      this.variantUnchecked = false;
      return [{ type: 'session', model: line.model }];
    }
    if (line.type === 'server' || line.type === 'accounted') {
      this.unaccounted = line.type === 'server';
      return [];
    }
    if (line.type === 'retry') return [{ type: 'retry', source: 'provider', message: line.message }];
    if (line.type === 'error') {
      if (line.error.name !== 'ContextOverflowError') return [fault(line.error)];
      this.overflow = line.error;
      return [];
    }
    // OpenCode's own prompt to go on after a compaction, which no model wrote.
    if (line.type === 'text' && line.part.synthetic) return [];
    const subagent = line.subagent ? line.part.sessionID : undefined;
    if (!subagent) this.mainSession ??= line.part.sessionID;
    return [...this.checkVariant(), ...this.enterStep(line.part.messageID, subagent), ...this.part(line, subagent)];
  }

  relaunch(message: string): { args: string[]; stdin: string } {
    if (this.mainSession === undefined) throw new Error('OpenCode named no session in which to go on');
    return { args: [...this.args, `--session=${this.mainSession}`], stdin: message };
  }

  end(): AgentEvent[] {
    const missing =
      this.unaccounted ||
      [...this.steps.values()].some((step) => !step.finished) ||
      [...this.delegatedSessions].some((session) => !this.reportedSessions.has(session));
    const events: AgentEvent[] = missing ? [{ type: 'usage', tokens: null }] : [];
    if (this.isCutOff) events.push({ type: 'model_failure', reason: 'output_cap' });
    return this.overflow ? [...events, fault(this.overflow)] : events;
  }

  private checkVariant(): AgentEvent[] {
    if (!this.variantUnchecked) return [];
    this.variantUnchecked = false;
    const message = "OpenCode did not load bench's plugin, so the variant may have been ignored";
    return [{ type: 'fault', source: 'harness', message }];
  }

  /** The first part of a message, of any type, emits its step, so that the step precedes its text and calls. */
  private enterStep(messageId: string, subagent: string | undefined): AgentEvent[] {
    if (this.steps.has(messageId)) return [];
    this.steps.set(messageId, { finished: false, calledTool: false });
    return [{ type: 'step', subagent }];
  }

  private part(line: Extract<Line, { part: unknown }>, subagent: string | undefined): AgentEvent[] {
    switch (line.type) {
      case 'step_start':
        return [];
      case 'text':
      case 'reasoning':
        return line.part.text === '' ? [] : [{ type: line.type, text: line.part.text, subagent }];
      case 'tool_start':
      case 'tool_use':
        return this.call(line.part, subagent);
      case 'step_finish':
        if (!subagent) this.isCutOff = line.part.reason === 'length';
        return [usage(line.part, subagent), ...this.finishStep(line.part)];
    }
  }

  private call(part: ToolPart, subagent: string | undefined): AgentEvent[] {
    const events: AgentEvent[] = [];
    let id = this.callIds.get(part.id);
    if (id === undefined) {
      // Some model servers number the calls of each reply afresh.
      id = this.usedCallIds.has(part.callID) ? part.id : part.callID;
      this.callIds.set(part.id, id);
      this.usedCallIds.add(id);
      events.push(callStart(id, part, subagent));
    }
    const step = this.steps.get(part.messageID);
    if (step) step.calledTool = true;
    const session = part.state.metadata?.sessionId;
    if (part.tool === 'task' && typeof session === 'string') this.delegatedSessions.add(session);
    return part.state.status === 'running' ? events : [...events, callEnd(id, part)];
  }

  private finishStep({ messageID, sessionID, reason }: FinishPart): AgentEvent[] {
    const step = this.steps.get(messageID);
    if (step) step.finished = true;
    this.reportedSessions.add(sessionID);
    this.overflow = undefined;
    const stuck = reason === 'unknown' && !step?.calledTool;
    const inARow = stuck ? (this.unfinishedReplies.get(sessionID) ?? 0) + 1 : 0;
    this.unfinishedReplies.set(sessionID, inARow);
    if (inARow !== MAX_UNFINISHED_REPLIES) return [];
    const message = `the model's server ended ${inARow} replies in a row without a finish reason`;
    return [{ type: 'fault', source: 'provider', message }];
  }
}
