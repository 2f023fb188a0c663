import { once } from 'node:events';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { endToEnd } from '../network/headers.js';
import type { Reply } from '../wires/wire.js';
import { type Blame, blameOf } from './blame.js';
import type { Keys } from './keys.js';
import { ReplyReader } from './reply-reader.js';
import { type ModelRequest, type ModelResponse, RefusedRequest, type Source } from './source.js';

export const MAX_BODY_BYTES = 64 * 2 ** 20;
/** The harnesses' own clients give up on a response after five minutes. */
const MAX_WAITING_MS = 240_000;
const MAX_WAITS = 5;

/** What became of one request to the provider. */
export interface Outcome {
  /** Unset when no response came. */
  response?: { status: number; headers: IncomingHttpHeaders; text(): string };
  /** Set once the model began to answer. */
  reply?: Reply;
  /** Set when the call failed. */
  blame?: Blame;
  /** Set when the agent hung up first: for how long the provider had sent nothing by then. */
  silentMs?: number;
  /** Set when the gateway waits this long, and then sends the request again. */
  retriesInMs?: number;
}

interface Relay {
  source: Source;
  keys: Keys;
  /** Called once for each request to the provider, and always before the agent has the end of its response. */
  settle(outcome: Outcome): void;
}

/** An error in a form that the clients of all four APIs can read. */
export function sendError(response: ServerResponse, status: number, message: string): void {
  const error = { type: status < 500 ? 'invalid_request_error' : 'api_error', code: status, message };
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
}

/** Sends a request on, and streams the response back. A short rate limit is waited out, unseen by the agent. */
export async function relay(request: ModelRequest, client: ServerResponse, context: Relay): Promise<void> {
  const { source, keys, settle } = context;
  const { signal } = request;
  let waitedMs = 0;
  for (let waits = 0; ; waits++) {
    const sentAt = performance.now();
    let response: ModelResponse;
    let text: string;
    try {
      response = await source.send(request);
      text = response.status < 300 ? '' : keys.hide(await textOf(response));
    } catch (error) {
      if (error instanceof RefusedRequest) throw error;
      if (signal.aborted) return settle({ silentMs: performance.now() - sentAt });
      const message = keys.hide(`the model's server could not be reached: ${causeOf(error)}`);
      settle({ blame: blameOf({ text: message }) });
      return sendError(client, 502, message);
    }

    const { status, headers } = response;
    if (status < 300) return stream(request, response, client, { ...context, sentAt });
    const blame = blameOf({ status, headers, text });
    const waitMs = blame.fault?.halts ? undefined : blame.fault?.waitMs;
    const isWaited = waitMs !== undefined && waits < MAX_WAITS && waitedMs + waitMs <= MAX_WAITING_MS;
    settle({ response: { status, headers, text: () => text }, blame, retriesInMs: isWaited ? waitMs : undefined });
    if (!isWaited) return void client.writeHead(status, headersFor(response, keys)).end(text);
    waitedMs += waitMs;
    if (!(await sleep(waitMs, true, { signal }).catch(() => false))) return;
  }
}

async function stream(
  { route, signal }: ModelRequest,
  response: ModelResponse,
  client: ServerResponse,
  { keys, settle, sentAt }: Relay & { sentAt: number },
): Promise<void> {
  const { status, headers } = response;
  const reader = new ReplyReader(route.wire, headers['content-type']);
  const { reply } = reader;
  let heardAt = sentAt;
  let isSettled = false;
  const settleOnce = (more: Outcome = {}): void => {
    if (isSettled) return;
    isSettled = true;
    const seen = { status, headers, text: () => reader.text() };
    settle({ response: seen, reply: reader.size > 0 ? reply : undefined, ...more, ...blameIn(reply, keys) });
  };

  client.writeHead(status, headersFor(response, keys)).flushHeaders();
  let lost: string | undefined;
  try {
    for await (const chunk of response.body) {
      heardAt = performance.now();
      reader.push(chunk);
      if (reader.size > MAX_BODY_BYTES) throw new Error(`it is longer than ${MAX_BODY_BYTES / 2 ** 20} MiB`);
      if (reply.isOver || reply.error) settleOnce();
      if (!client.write(chunk)) await once(client, 'drain', { signal });
    }
    reader.end();
  } catch (error) {
    lost = causeOf(error);
  }

  if (reply.isFinished) settleOnce();
  else if (signal.aborted) settleOnce({ silentMs: performance.now() - heardAt });
  else settleOnce({ blame: blameOf({ text: `the model's reply broke off: ${lost ?? 'it has no finish reason'}` }) });
  if (lost) client.destroy();
  else client.end();
}

function blameIn({ error, failure }: Reply, keys: Keys): { blame?: Blame } {
  if (error) return { blame: blameOf({ text: keys.hide(JSON.stringify(error)) }) };
  return failure ? { blame: { failure } } : {};
}

async function textOf({ body }: ModelResponse): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) break;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function headersFor({ headers }: ModelResponse, keys: Keys): IncomingHttpHeaders {
  const { 'content-length': length, ...kept } = endToEnd(headers);
  return JSON.parse(keys.hide(JSON.stringify(kept)));
}

/** A connection that was tried at several addresses fails with no message of its own. */
function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
