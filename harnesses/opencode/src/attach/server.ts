import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { text } from 'node:stream/consumers';
import type { z } from '@bench/core/spi';
import { createParser } from 'eventsource-parser';
import { PASSWORD_VARIABLE, USERNAME_VARIABLE } from './job.js';

const REPLY_SECONDS = 30;

interface Call {
  /** Makes the request a POST. */
  body?: object;
  query?: Record<string, string>;
  /** Takes the place of the time limit, for a reply that lasts as long as the agent works. */
  signal?: AbortSignal;
}

/** The API of `opencode serve`, for one workspace. It does without `fetch`, which gives up after five minutes. */
export class Server {
  readonly name: string;

  constructor(
    private readonly url: string,
    private readonly workspace: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.name = `the OpenCode server at ${url}`;
  }

  async send(path: string, body: object = {}): Promise<void> {
    (await this.open(path, { body })).resume();
  }

  async read<Reply>(path: string, schema: z.ZodType<Reply>, call: Call = {}): Promise<Reply> {
    const reply = await text(await this.open(path, call)).catch((error) => this.lost(error));
    try {
      return schema.parse(JSON.parse(reply));
    } catch {
      throw new Error(`${this.url} does not answer ${path} as an OpenCode server does: ${reply.slice(0, 200)}`);
    }
  }

  /** The server's events. It throws when the stream ends. */
  async *events(signal: AbortSignal): AsyncGenerator<unknown, never> {
    const response = await this.open('/event', { signal });
    const arrived: string[] = [];
    const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
    try {
      for await (const chunk of response.setEncoding('utf8')) {
        parser.feed(chunk);
        for (const data of arrived.splice(0)) yield JSON.parse(data);
      }
    } catch (error) {
      this.lost(error);
    }
    this.lost('its events ended');
  }

  private lost(cause: unknown): never {
    throw new Error(`the connection to ${this.name} was lost: ${cause instanceof Error ? cause.message : cause}`);
  }

  private async open(path: string, { body, query, signal }: Call): Promise<IncomingMessage> {
    const url = new URL(this.url);
    url.pathname = url.pathname.replace(/\/+$/, '') + path;
    url.search = new URLSearchParams({ directory: this.workspace, ...query }).toString();
    const password = this.env[PASSWORD_VARIABLE];
    const options = {
      method: body ? 'POST' : 'GET',
      headers: body && { 'content-type': 'application/json' },
      auth: password ? `${this.env[USERNAME_VARIABLE] || 'opencode'}:${password}` : undefined,
      signal: signal ?? AbortSignal.timeout(REPLY_SECONDS * 1000),
      agent: false,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'https:' ? https : http)(url, options, resolve)
        .on('error', (error: NodeJS.ErrnoException) => {
          const cause = error.name === 'AbortError' ? `no reply in ${REPLY_SECONDS} s` : error.message || error.code;
          reject(new Error(`${this.name} cannot be reached: ${cause}`));
        })
        .end(body && JSON.stringify(body));
    });
    const { statusCode = 0 } = response;
    if (statusCode < 300) return response;
    const said = await text(response);
    if (statusCode !== 401) throw new Error(`${this.name} answered ${path} with ${statusCode}: ${said.slice(0, 500)}`);
    throw new Error(
      password
        ? `${this.name} refused the login: check ${PASSWORD_VARIABLE}, and name ${USERNAME_VARIABLE} in agent.env if the server sets it`
        : `${this.name} needs a password: set ${PASSWORD_VARIABLE}`,
    );
  }
}
