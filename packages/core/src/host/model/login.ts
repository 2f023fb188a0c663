import { readFileSync } from 'node:fs';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { orUndefined } from '../../system/errors.js';

/** A harness renews a login this long before it expires. */
const RENEWAL_MARGIN_MS = 10 * 60_000;
const REFRESH_TOKEN = /^refresh(_?token)?$/i;
/** Its `refresh` is GitHub's lasting token, which is not used up by being exchanged. */
const NEVER_ROTATES = 'github-copilot';

export const RENEW_LOGIN =
  "use the harness's own CLI once, or log in again, so that it is renewed; or lower limits.timeout_seconds; or use a key";

/** A login as a trial gets it. */
interface Login {
  text: string;
  /** Set when it would expire before the trial's time is out. */
  fault?: string;
}

/**
 * Reads the task's login, and takes out its refresh token. That token works once, so a trial that used it would log
 * the user and every other trial out.
 */
export function loginOf(file: string, { agent, limits }: ResolvedTask): Login {
  const text = readFileSync(file, 'utf8');
  const whole: unknown = orUndefined(() => JSON.parse(text.replace(/^\uFEFF/, '')));
  if (typeof whole !== 'object' || whole === null) return { text };
  // Pi and OpenCode keep all of a user's providers in one file.
  const provider = agent.model?.includes('/') ? agent.model.split('/')[0] : undefined;
  const own = Object.entries(whole).find(([name]) => name === provider);
  const login = own ? Object.fromEntries([own]) : whole;
  if (provider === NEVER_ROTATES) return { text: JSON.stringify(login) };

  const expiries: number[] = [];
  const stripped = JSON.stringify(login, (key, value: unknown) => {
    if (/^expires(At)?$/.test(key) && typeof value === 'number') expiries.push(value);
    if (key === 'access_token' && typeof value === 'string') expiries.push(...expiryOfJwt(value));
    return REFRESH_TOKEN.test(key) && typeof value === 'string' ? 'withheld-by-bench' : value;
  });
  const expiry = Math.min(...expiries);
  if (expiry > Date.now() + limits.timeout_seconds * 1000 + RENEWAL_MARGIN_MS) return { text: stripped };
  const when = `${expiry < Date.now() ? 'expired' : 'expires'} at ${new Date(expiry).toISOString()}`;
  return {
    text: stripped,
    fault: `the login ${when}, and a trial of up to ${limits.timeout_seconds} s may not renew it`,
  };
}

function expiryOfJwt(token: string): number[] {
  const seconds = /"exp":\s*(\d+)/.exec(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString())?.[1];
  return seconds ? [Number(seconds) * 1000] : [];
}
