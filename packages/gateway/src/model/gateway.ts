import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { countAt, isFields, parseJson } from '../wires/fields.js';
import { routeOf } from '../wires/routes.js';
import { Conversations } from './conversations.js';
import { Keys } from './keys.js';
import { MAX_BODY_BYTES, type Outcome, relay, sendError } from './relay.js';
import { type ModelRequest, RefusedRequest, type Source } from './source.js';

const HOST = '127.0.0.1';

/** One request for a model's reply, and what became of it. */
export interface ModelCall extends Outcome {
  request: ModelRequest;
}

export interface GatewayOptions {
  source: Source;
  /**
   * The base URL for which the gateway stands in. Its own URL ends in the same host and path, since a harness may look
   * there to tell which provider it has.
   */
  baseUrl: string;
  /** Whether the provider may search and fetch the web for the agent. */
  hostedTools: boolean;
  /** Asked before each call is sent on, with the number under way. It returns why the call must not be made. */
  refuse?(underWay: number): string | undefined;
  onCall(call: ModelCall): void;
}

/** A server on loopback through which one agent reaches its model. */
export class Gateway {
  readonly keys = new Keys();
  private readonly conversations = new Conversations();
  private readonly server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    const served = this.serve(request, response)
      .catch((error: unknown) => this.fail(response, error))
      .finally(() => this.serving.delete(served));
    this.serving.add(served);
  });
  private readonly serving = new Set<Promise<void>>();
  private readonly basePath: string;
  private underWay = 0;
  private defect: unknown;
  port = 0;

  private constructor(private readonly options: GatewayOptions) {
    const { hostname, pathname } = new URL(options.baseUrl);
    this.basePath = `/${hostname.replace(/[^\w.-]/g, '')}${pathname}`.replace(/\/+$/, '');
    // Codex tries a WebSocket first, and goes on with plain requests after this status.
    this.server.on('upgrade', (_request, socket) =>
      socket.on('error', () => {}).end('HTTP/1.1 426 Upgrade Required\r\n\r\n'),
    );
  }

  static async open(options: GatewayOptions): Promise<Gateway> {
    const gateway = new Gateway(options);
    await once(gateway.server.listen(0, HOST), 'listening');
    gateway.port = countAt(gateway.server.address(), 'port') ?? 0;
    return gateway;
  }

  get url(): string {
    return `http://${HOST}:${this.port}${this.basePath}`;
  }

  /** Serves a connection that was made elsewhere, such as inside a sandbox. */
  accept(socket: Duplex): void {
    this.server.emit('connection', socket);
  }

  /**
   * Ends the calls that are under way, and resolves when each has been reported.
   * @throws what a listener threw, as on a full disk
   */
  async close(): Promise<void> {
    this.server.closeAllConnections();
    this.server.close();
    await Promise.all(this.serving);
    if (this.defect) throw this.defect;
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const hungUp = new AbortController();
    response.once('close', () => response.writableFinished || hungUp.abort());
    const request = await this.read(incoming, hungUp.signal);
    const { source, refuse, onCall } = this.options;
    const { keys } = this;
    if (request.route.kind !== 'call') return relay(request, response, { source, keys, settle() {} });

    const refusal = refuse?.(this.underWay);
    if (refusal) throw new RefusedRequest(refusal);
    let isUnderWay = true;
    const finish = (): void => {
      if (isUnderWay) this.underWay--;
      isUnderWay = false;
    };
    this.underWay++;
    const settle = (outcome: Outcome): void => {
      if (outcome.retriesInMs === undefined) finish();
      this.conversations.answered(request.conversation, outcome.reply?.id);
      try {
        onCall({ ...outcome, request });
      } catch (error) {
        this.defect ??= error;
      }
    };
    await relay(request, response, { source, keys, settle }).finally(finish);
  }

  private async read(incoming: IncomingMessage, signal: AbortSignal): Promise<ModelRequest> {
    const { method = '' } = incoming;
    const headers = this.keys.authorize(incoming.headers);
    if (!headers) throw new RefusedRequest("This is not the key that bench's gateway gave out.", 401);
    const { pathname, search } = new URL(incoming.url ?? '/', `http://${HOST}`);
    const path = pathname.startsWith(`${this.basePath}/`) ? pathname.slice(this.basePath.length) : '';
    const route = routeOf(method, path);
    const { hostedTools } = this.options;
    if (!route || (route.kind === 'search' && !hostedTools)) {
      throw new RefusedRequest(`bench's gateway forwards only model requests, and not ${method} ${pathname}.`, 404);
    }

    let bytes = await bodyOf(incoming);
    const body = method === 'GET' ? {} : parseJson(bytes.toString());
    if (!isFields(body)) throw new RefusedRequest("bench's gateway takes only uncompressed JSON.");
    if (!hostedTools) {
      if (route.wire.linksToFile(body)) throw new RefusedRequest('The network is closed to files given by URL.');
      if (route.wire.withholdHostedTools(body)) bytes = Buffer.from(JSON.stringify(body));
    }
    const prompt = route.wire.readPrompt(body, path);
    const conversation = route.kind === 'call' ? this.conversations.of(prompt) : 0;
    return { route, method, path: path + search, headers, bytes, prompt, conversation, signal };
  }

  private fail(response: ServerResponse, error: unknown): void {
    if (response.headersSent) response.destroy();
    else if (error instanceof RefusedRequest) sendError(response, error.status, error.message);
    else sendError(response, 400, "bench's gateway could not read the request.");
  }
}

async function bodyOf(incoming: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new RefusedRequest(`A request may have ${MAX_BODY_BYTES / 2 ** 20} MiB.`, 413);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
