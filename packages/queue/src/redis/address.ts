import { type Secret, urlSecrets } from '@bench/core/records';
import { BenchError, type Environment } from '@bench/core/system';

export const PASSWORD_VARIABLE = 'BENCH_QUEUE_PASSWORD';

const FORM = 'redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS';

/** Where the queue's server is, and how to log in. */
export interface Address {
  /** The URL without its password, which is all that may be stored or printed. */
  shown: string;
  secrets: Secret[];
  host: string;
  port: number;
  db: number;
  tls: boolean;
  username: string | undefined;
  password: string | undefined;
}

/** @throws BenchError, which never quotes the URL */
export function parseAddress(text: string, env: Environment): Address {
  const url = URL.parse(text.trim());
  const username = url && decoded(url.username);
  const written = url && decoded(url.password);
  const isPlain = url && /^(\/\d*)?$/.test(url.pathname + url.search + url.hash);
  if (!isPlain || !/^rediss?:$/.test(url.protocol) || !url.hostname || username === null || written === null) {
    throw new BenchError(`--queue must be ${FORM}. Percent-encode the password, or give it in ${PASSWORD_VARIABLE}.`);
  }
  // Some clients read `redis://WORD@HOST` as a password. Taken as a user name here, it would be printed.
  if (username && !written && !env[PASSWORD_VARIABLE]) {
    throw new BenchError(
      `--queue names a user, and no password. Write a colon before one, or set ${PASSWORD_VARIABLE}.`,
    );
  }
  const password = written || env[PASSWORD_VARIABLE]?.trim() || undefined;
  url.password = '';
  return {
    shown: url.href,
    secrets: urlSecrets(PASSWORD_VARIABLE, text),
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    tls: url.protocol === 'rediss:',
    username: username || undefined,
    password,
  };
}

function decoded(part: string): string | null {
  try {
    return decodeURIComponent(part);
  } catch {
    return null;
  }
}
