import { at, countAt, parseJson, textAt } from '../wires/fields.js';
import type { ModelFailure } from '../wires/wire.js';

/** A limit that lifts later than this is not waited for. */
const LONGEST_WAIT_MS = 15 * 60_000;
const DEFAULT_WAIT_MS = 60_000;
const MAX_MESSAGE_LENGTH = 10_000;

/** A failed call that is not the agent's fault. */
export interface Fault {
  code: 'provider_auth' | 'provider_credit' | 'provider_rate_limit' | 'provider_unavailable' | 'provider_error';
  message: string;
  /** Every other trial would meet it too. */
  halts?: true;
  /** How long a rate limit lasts, where that is known. */
  waitMs?: number;
}

/** Whose fault a failed call is: the model's own, or not the agent's. */
export type Blame = { failure: ModelFailure; fault?: undefined } | { failure?: undefined; fault: Fault };

/** A failed call, as the provider answered it or as a harness tells it. */
export interface FailedCall {
  status?: number;
  headers?: Readonly<Record<string, string | string[] | undefined>>;
  /** The response's body, or the harness's message. */
  text: string;
}

/** Both the providers' words and the harnesses' own for them. */
const MODEL_FAILURES: [RegExp, ModelFailure][] = [
  [
    /prompt is too long|context[_ ]?(length|window|size)[_ ]?exceeded|exceeds? the (available )?context|maximum context length|exceeds the maximum number of tokens|request_too_large|ContextOverflowError/i,
    'context_overflow',
  ],
  [
    /content[_ ]?(filter|policy)|cyber_?policy|invalid[_ ]prompt|refused to complete|\brefusal\b|flagged (for|by)|\b(SAFETY|RECITATION|PROHIBITED_CONTENT)$/i,
    'refusal',
  ],
  [/\bmax_output_tokens$|reason: (max_output_tokens|MAX_TOKENS)/, 'output_cap'],
  [/MALFORMED_FUNCTION_CALL/, 'malformed_call'],
];
const UNTRUSTED =
  /self[- ]signed certificate|unable to (verify the first|get (local )?issuer) certificate|certificate has expired|does not match certificate's altnames/i;
const USAGE_LIMIT = /usage_limit_reached|usage limit has been reached|hit your (ChatGPT )?usage limit/i;
// Providers report an empty account as 400, 402, 403 or 429, so the status alone does not tell.
const NO_CREDIT =
  /credit balance|insufficient[ _](quota|balance|credits?|funds)|exceeded your current quota|reached your specified (workspace )?API usage limits/i;
/** Gemini words a limit by the minute like an empty account, but says when to retry. */
const SAYS_WHEN = /RetryInfo|retry in \d/;
const NO_QUOTA_TODAY = /limit: 0\b|PerDay/;
const BAD_KEY = /API key not valid|API_KEY_INVALID|API key expired|AccessDeniedException|OAuth refresh failed/i;

/** For errors inside a stream, which have no status of their own. */
const STATUS_BY_NAME: [RegExp, number][] = [
  [/rate_limit/, 429],
  [/authentication_error|invalid_api_key/, 401],
  [/permission_error/, 403],
  [/not_found/, 404],
  [/invalid_request_error/, 400],
];

/** The one set of rules for a failed call, whether it was seen on the wire or told by a harness. */
export function blameOf(call: FailedCall): Blame {
  const text = call.text.slice(0, MAX_MESSAGE_LENGTH);
  const body = parseJson(text);
  const error = at(body, 'error') ?? at(body, 0, 'error') ?? body;
  const status = call.status ?? statusIn(error);
  const said = textAt(error, 'message') ?? text;
  const message = call.headers && call.status ? `HTTP ${call.status}: ${said.trim() || 'no reason given'}` : said;
  const fault = (code: Fault['code'], more: Partial<Fault> = {}): Blame => ({ fault: { code, message, ...more } });

  const mayBeOwn = status === undefined || [400, 403, 413, 422].includes(status);
  const failure = mayBeOwn ? MODEL_FAILURES.find(([pattern]) => pattern.test(text))?.[1] : undefined;
  if (failure) return { failure };
  if (UNTRUSTED.test(text)) return fault('provider_error', { halts: true });

  const waitMs = waitOf(call, error, text);
  const isRejected = status === 429 && call.headers?.['anthropic-ratelimit-unified-status'] === 'rejected';
  if (isRejected || USAGE_LIMIT.test(text)) return fault('provider_rate_limit', { halts: true, waitMs });
  const isEmpty = SAYS_WHEN.test(text) ? NO_QUOTA_TODAY.test(text) : NO_CREDIT.test(text);
  if (status === 402 || isEmpty) return fault('provider_credit', { halts: true });
  if (status === 401 || status === 403 || BAD_KEY.test(text)) return fault('provider_auth', { halts: true });
  if (status === 429 || SAYS_WHEN.test(text)) {
    const isLong = waitMs !== undefined && waitMs > LONGEST_WAIT_MS;
    return fault('provider_rate_limit', { waitMs: waitMs ?? DEFAULT_WAIT_MS, ...(isLong && { halts: true }) });
  }
  if (status === 404) return fault('provider_error', { halts: true });
  return fault(status === undefined || status === 408 || status >= 500 ? 'provider_unavailable' : 'provider_error');
}

function statusIn(error: unknown): number | undefined {
  const code = countAt(error, 'code');
  if (code !== undefined && code >= 400 && code < 600) return code;
  return STATUS_BY_NAME.find(([name]) => name.test(`${at(error, 'code')} ${at(error, 'type')}`))?.[1];
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** How long the provider asks to be left alone. */
function waitOf({ headers = {} }: FailedCall, error: unknown, text: string): number | undefined {
  const header = (name: string): number => Number.parseFloat(String(headers[name]));
  const written = /(?:"retryDelay":\s*"|(?:retry|try again) in )((?:[\d.]+(?:ms|s|m|h))+)/.exec(text)?.[1];
  const parts = [...(written ?? '').matchAll(/([\d.]+)(\D+)/g)];
  const waits = [
    header('retry-after-ms'),
    header('retry-after') * 1000,
    Date.parse(String(headers['retry-after'])) - Date.now(),
    header('anthropic-ratelimit-unified-reset') * 1000 - Date.now(),
    Number(countAt(error, 'resets_in_seconds')) * 1000,
    Number(countAt(error, 'resets_at')) * 1000 - Date.now(),
    written ? parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0) : Number.NaN,
  ];
  const wait = waits.find((ms) => Number.isFinite(new Date(Date.now() + ms).getTime()));
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
