// How a turn ended, and whose fault that was.
import type { AgentEvent } from '@bench/core/spi';
import type { Profile } from '../agents/profile.js';
import type { Report } from '../client/protocol.js';

const AUTH_REQUIRED = -32000;
/** An HTTP status as client libraries quote it, and not any number that looks like one. */
const QUOTED_STATUS = /(?:status(?: ?code)?|HTTP|API Error|"code")\W{1,3}([45]\d\d)\b/i;
const OUTAGE = /rate.?limit|too many requests|overloaded|quota|service unavailable|api key|unauthori[sz]ed/i;

const ownFault = (message: string): AgentEvent => ({ type: 'fault', source: 'harness', message });

export function stopEvents(stopReason: string | undefined, profile: Profile | undefined): AgentEvent[] {
  switch (stopReason) {
    case 'end_turn':
      return [];
    case 'refusal':
      return [{ type: 'model_failure', reason: 'refusal' }];
    case 'max_tokens':
      return [{ type: 'model_failure', reason: profile?.maxTokensMeans ?? 'output_cap' }];
    default:
      // Such as `max_turn_requests`. bench ignores a fault that follows its own request to stop.
      return [ownFault(`the agent gave up, with the stop reason ${stopReason}`)];
  }
}

/** The protocol has a code only for a missing login, so a provider's other faults are known by what the error says. */
export function faultOf(error: Extract<Report, { type: 'rejected' }>, isMetered: boolean): AgentEvent {
  const { method, code, data } = error;
  const message = `${method} failed: ${error.message}${data === undefined ? '' : ` ${JSON.stringify(data)}`}`;
  const isLogin =
    method === 'authenticate' || (code === AUTH_REQUIRED && (method !== 'session/prompt' || /auth/i.test(message)));
  if (isLogin) return { type: 'fault', source: 'provider', message, status: 401 };
  const status = code >= 400 && code < 600 ? code : Number(QUOTED_STATUS.exec(message)?.[1]) || undefined;
  // Gemini CLI gives its own errors the code 500. The gateway has seen a real one, and outranks this.
  const isProvider = status ? status < 500 || !isMetered : OUTAGE.test(message);
  return isProvider ? { type: 'fault', source: 'provider', message, status } : ownFault(message);
}
