import { type AgentSettings, type Refusal, z } from '@bench/core/spi';

export const DEFAULT_URL = 'redis://127.0.0.1:6379';

export function isServerUrl(text: string): boolean {
  return /^rediss?:\/\/[^/]/.test(text) && URL.canParse(text) && /^(\/\d*)?$/.test(new URL(text).pathname);
}

export const URL_FORM = 'redis://HOST:PORT/DATABASE, or rediss:// for TLS';

export const optionsSchema = z.strictObject({
  queue: z
    .string()
    .regex(/^[^:]+$/, 'must be a name without a colon, as BullMQ requires')
    .describe("The BullMQ queue that the user's worker reads"),
  prefix: z.string().min(1).default('bull').describe("The queue's key prefix"),
  intent: z.string().min(1).default('run').describe("What is asked of the worker, and the job's name"),
  priority: z
    .int()
    .min(0)
    .max(2 ** 21 - 1)
    .default(0)
    .describe('A lower number is served first'),
  url: z.string().optional().describe(`The Valkey or Redis server, without a password; ${DEFAULT_URL} by default`),
  url_env: z.string().min(1).optional().describe('The variable that holds the URL, which may have a password'),
  worker_wait_seconds: z.number().positive().max(86_400).default(10).describe('How long the queue may have no worker'),
});

export type Options = z.output<typeof optionsSchema>;

/** No message repeats the URL, which may hold a password. */
export function refuse({ options: { url, url_env }, env }: AgentSettings<Options>): Refusal[] {
  if (url_env !== undefined) {
    const key = 'options.url_env';
    if (url !== undefined) return [{ key, message: 'cannot stand beside url', fix: 'keep one of the two' }];
    if (!/^\w+$/.test(url_env))
      return [{ key, message: 'is not the name of a variable', fix: 'write one, such as QUEUE_URL' }];
    if (env?.includes(url_env)) return [];
    return [{ key, message: `${url_env} is not passed to the agent`, fix: `add ${url_env} to agent.env` }];
  }
  if (url === undefined) return [];
  const key = 'options.url';
  if (!isServerUrl(url)) return [{ key, message: 'is not the URL of a server', fix: `write ${URL_FORM}` }];
  // The client library reads settings from a query, a password among them.
  const { password, search } = new URL(url);
  if (!password && !search) return [];
  const fix = 'put the URL in a variable, and name that in agent.options.url_env and agent.env';
  return [{ key, message: 'holds a password or a query, and options are stored with the results', fix }];
}
