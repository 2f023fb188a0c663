import type { IncomingHttpHeaders } from 'node:http';
import type { Route } from '../wires/routes.js';
import type { Prompt } from '../wires/wire.js';

/** A request that the gateway has accepted. */
export interface ModelRequest {
  route: Route;
  method: string;
  /** What follows the base URL, with the query. */
  path: string;
  /** With the real key. */
  headers: IncomingHttpHeaders;
  /** JSON. It is not kept parsed, since it is held for as long as its reply takes. */
  bytes: Buffer;
  prompt: Prompt;
  /** Counts from 1, in the order in which the conversations began. */
  conversation: number;
  signal: AbortSignal;
}

export interface ModelResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: AsyncIterable<Buffer> | Iterable<Buffer>;
}

/** Where replies come from: a provider, or a recording. */
export interface Source {
  send(request: ModelRequest): Promise<ModelResponse>;
}

/** The gateway will not serve a request. The agent gets the message, and the provider hears nothing. */
export class RefusedRequest extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}
