import type { Blame, Fault, ModelCall, ModelFailure } from '@bench/gateway';
import type { TrialError } from '../../spec/stored/result.js';
import { preview } from '../../system/text/digest.js';

const MAX_MESSAGE_LENGTH = 2000;
/**
 * A call that is cut off may only have been slow. It is an outage when the provider was silent for this share of the
 * trial's time, or for this long. A model may think in silence once its reply has begun.
 */
const SILENCE = { beforeReply: { share: 0.25, ms: 60_000 }, withinReply: { share: 0.5, ms: 300_000 } };

export function errorOf({ code, message, halts, waitMs }: Fault): TrialError {
  const retry_at = waitMs === undefined ? undefined : new Date(Date.now() + waitMs).toISOString();
  return {
    code,
    message: preview(message, MAX_MESSAGE_LENGTH),
    ...(halts && { halts }),
    ...(retry_at && { retry_at }),
  };
}

/** Whether a fault may have passed by the next attempt. */
export function isTransient({ code, halts }: TrialError): boolean {
  return !halts && ['provider_rate_limit', 'provider_unavailable', 'temporary_failure'].includes(code);
}

/** What the gateway saw of an agent's model calls, as far as it decides whose fault the trial's end is. */
export class Ledger {
  /** How the last call failed, if it did. */
  last: { failure?: ModelFailure; error?: TrialError } = {};
  sawCall = false;
  /** By conversation: the outage that its last call met. */
  private readonly outages = new Map<number, TrialError>();
  private readonly answeredModels = new Set<string>();

  constructor(private readonly timeoutMs: number) {}

  /** An outage that some conversation, such as a subagent's, never got past. */
  get outage(): TrialError | undefined {
    return [...this.outages.values()][0];
  }

  /** Returns the call's error, if it is not the agent's fault. With `halts`, the agent cannot go on. */
  add(call: ModelCall): TrialError | undefined {
    const { conversation, prompt } = call.request;
    this.sawCall = true;
    const blame = call.blame ?? this.silenceIn(call);
    if (!blame && !call.reply) return undefined;
    const error = blame?.fault && errorOf(this.reaches(blame.fault, prompt.model));
    this.last = { failure: blame?.failure, error };
    if (error && isTransient(error)) this.outages.set(conversation, error);
    else this.outages.delete(conversation);
    if (!blame?.fault && call.reply) this.answeredModels.add(prompt.model);
    return error;
  }

  /** A fault halts nothing when it is about a model that the agent picked, or a thing that its request named. */
  private reaches(fault: Fault, model: string): Fault {
    if (!fault.halts || this.answeredModels.size === 0) return fault;
    const isNarrow = !this.answeredModels.has(model) || fault.code === 'provider_error';
    return isNarrow ? { ...fault, halts: undefined } : fault;
  }

  private silenceIn({ silentMs = 0, reply }: ModelCall): Blame | undefined {
    const { share, ms } = reply ? SILENCE.withinReply : SILENCE.beforeReply;
    if (silentMs < Math.min(share * this.timeoutMs, ms)) return undefined;
    const message = `the model's server accepted a request, and then sent nothing for ${Math.round(silentMs / 1000)} s`;
    return { fault: { code: 'provider_unavailable', message } };
  }
}
