import type { AgentFault } from '../../spec/spi/events.js';
import type { TrialError } from '../../spec/stored/result.js';
import { preview } from '../../system/text/digest.js';

// Providers report an empty account as 400, 402, 403 or 429, so the status alone does not tell.
const NO_CREDIT = /credit balance|insufficient[ _](quota|balance|credits?|funds)|exceeded your current quota/i;

export function errorOf({ source, status, message }: AgentFault): TrialError {
  return {
    code: source === 'provider' ? providerCode(status, message) : 'harness_error',
    message: preview(message, 2000),
  };
}

function providerCode(status: number | undefined, message: string): TrialError['code'] {
  if (status === 402 || NO_CREDIT.test(message)) return 'provider_credit';
  if (status === 401 || status === 403) return 'provider_auth';
  if (status === 429) return 'provider_rate_limit';
  if (status === undefined || status === 408 || status >= 500) return 'provider_unavailable';
  return 'provider_error';
}
