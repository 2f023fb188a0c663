import type { Failure, Reply } from '../script/player.js';
import type { Conversation } from '../script/request.js';

/** One JSON document, or a stream of server-sent events. */
export type WireBody = { json: unknown } | { events: { event?: string; data: string }[] };

/** A parsed request, and the way to answer it. */
interface Exchange {
  conversation: Conversation;
  /** Streamed or not, as the request asked. */
  answer(reply: Reply): WireBody;
}

/** One provider's HTTP API. It translates, and holds no state. */
export interface Wire {
  /** What follows the host in the base URL that the provider's client library takes. */
  basePath: string;
  /** Whether a POST to this path asks the model for a reply. */
  matches(path: string): boolean;
  /** Throws when the body is not a request of this API. */
  parse(body: unknown, url: URL): Exchange;
  /** The provider's error document. */
  error(failure: Failure): unknown;
}
