import type { SinkContext } from '@bench/core/spi';
import type { Session } from 'neo4j-driver';
import type { Options } from './options.js';

const CONNECT_MS = 10_000;

/** Runs `work` with a session. The driver is opened for this call and closed after it. */
export async function withSession<Result>(
  { options, env, signal }: SinkContext<Options>,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { url, user, password_env, database } = options;
  const password = password_env === null ? undefined : env[password_env];
  if (password_env !== null && !password) {
    throw new Error(`${password_env} is not set. Put the password of the Neo4j user ${user} in it, or in .env.`);
  }

  const { default: neo4j } = await import('neo4j-driver');
  signal.throwIfAborted();
  const driver = neo4j.driver(url, password ? neo4j.auth.basic(user, password) : undefined, {
    telemetryDisabled: true,
    disableLosslessIntegers: true,
    connectionTimeout: CONNECT_MS,
    connectionAcquisitionTimeout: CONNECT_MS,
  });
  const connectAndWork = async (): Promise<Result> => {
    // A transaction would try for half a minute to reach a server that is down. This tries once.
    await driver.getServerInfo({ database });
    return work(driver.session({ database }));
  };

  const settled = new AbortController();
  const aborted = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { signal: settled.signal });
  });
  try {
    return await Promise.race([connectAndWork(), aborted]);
  } catch (error) {
    throw error instanceof neo4j.Neo4jError ? new Error(explain(error, options), { cause: error }) : error;
  } finally {
    settled.abort();
    // The driver (6.3) leaves open a socket whose handshake got no answer. bench exits regardless after a failed call.
    await driver.close();
  }
}

function explain({ code, message }: { code: string; message: string }, { url, user, password_env }: Options): string {
  if (code === 'Neo.ClientError.Security.Unauthorized') {
    return password_env === null
      ? `${url} asks for a login, and password_env is null.`
      : `${url} refused the user ${user} with the password in ${password_env}.`;
  }
  // The driver puts a paragraph on encryption in old versions before the cause.
  if (code === 'ServiceUnavailable') return `${url} cannot be reached: ${message.split('Caused by: ').at(-1)}`;
  return `${url}: ${message}`;
}
