import { type AgentFault, z } from '@bench/core/spi';
import type { TurnError } from './output.js';

/** For these kinds of error Codex keeps the name and drops the status. */
const STATUSES = new Map([
  ['badRequest', 400],
  ['unauthorized', 401],
  ['usageLimitExceeded', 402],
  ['apiKeySpendLimitExceeded', 402],
  ['projectSpendLimitExceeded', 402],
  ['organizationSpendLimitExceeded', 402],
  ['modelNotFound', 404],
  ['rateLimitExceeded', 429],
  ['internalServerError', 500],
  ['serverOverloaded', 503],
]);

const withStatus = z.record(z.string(), z.object({ httpStatusCode: z.number() }));

function statusOf({ message, codexErrorInfo: info }: TurnError): number | undefined {
  const named = typeof info === 'string' ? STATUSES.get(info) : undefined;
  const given = Object.values(withStatus.safeParse(info).data ?? {})[0]?.httpStatusCode;
  const written = /\bstatus:? ([45]\d\d)\b/.exec(message)?.[1];
  // The body of a 400 is passed on as it came, with no status.
  return named ?? given ?? (written ? Number(written) : message.startsWith('{') ? 400 : undefined);
}

export function faultOf(error: TurnError): AgentFault {
  const { message } = error;
  if (error.codexErrorInfo === 'sandboxError') return { source: 'environment', message };
  // Only the name tells a refusal, or a full context, from any other bad request.
  if (error.codexErrorInfo === 'cyberPolicy' || error.codexErrorInfo === 'contextWindowExceeded') {
    return { source: 'provider', message: `${error.codexErrorInfo}: ${message}`, status: 400 };
  }
  return { source: 'provider', message, status: /^Missing environment variable/.test(message) ? 401 : statusOf(error) };
}
