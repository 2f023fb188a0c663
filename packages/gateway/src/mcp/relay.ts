import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { type Client, ProtocolError, type Tool, type Transport } from '@modelcontextprotocol/client';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { countAt } from '../wires/fields.js';
import { clientFor, type McpUpstream } from './upstream.js';

const HOST = '127.0.0.1';
/** The longest delay that a timer takes. The agent's own time limit ends a call that hangs. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** Besides tools, what is passed on as it is, by the capability that a server needs for it. */
const PASSED_ON = {
  resources: ['resources/list', 'resources/templates/list', 'resources/read'],
  prompts: ['prompts/list', 'prompts/get'],
} as const;

export interface McpTool {
  name: string;
  description: string;
  /** The server says that it changes nothing. */
  isReadOnly: boolean;
}

export interface McpRelayOptions {
  upstream: McpUpstream;
  /** Whether the agent gets this tool. Any other is neither listed nor called. */
  offers(tool: McpTool): boolean;
  onCall(tool: string): void;
  /** A request got no answer from the server, not even an error of its own. */
  onOutage(error: unknown): void;
  startTimeoutMs: number;
  signal: AbortSignal;
}

/** One MCP server, served to one agent on loopback by Streamable HTTP. The agent never holds the server's secrets. */
export interface McpRelay {
  url: string;
  port: number;
  /** All that the server has, whether the agent gets them or not. */
  tools: McpTool[];
  /** Serves a connection that was made elsewhere, such as inside a sandbox. */
  accept(socket: Duplex): void;
  close(): Promise<void>;
}

function describe({ name, description = '', annotations }: Tool): McpTool {
  return { name, description, isReadOnly: annotations?.readOnlyHint === true };
}

async function connect(
  client: Client,
  transport: Transport,
  { startTimeoutMs, signal }: McpRelayOptions,
): Promise<Tool[]> {
  const list = async (): Promise<Tool[]> => {
    await client.connect(transport, { timeout: NO_TIMEOUT_MS });
    return client.getServerCapabilities()?.tools ? (await client.listTools()).tools : [];
  };
  // The SDK's own timeout does not cover opening the transport.
  const over = new AbortController();
  const giveUp = async (): Promise<never> => {
    await sleep(startTimeoutMs, undefined, { signal: AbortSignal.any([signal, over.signal]) });
    throw new Error(`it did not list its tools in ${startTimeoutMs / 1000} s`);
  };
  try {
    return await Promise.race([list(), giveUp()]);
  } catch (error) {
    await transport.close();
    throw error;
  } finally {
    over.abort();
  }
}

/** @throws when the server does not start, or does not list its tools */
export async function openRelay(options: McpRelayOptions): Promise<McpRelay> {
  const { client, transport } = clientFor(options.upstream);
  const tools = await connect(client, transport, options);
  const offered = tools.filter((tool) => options.offers(describe(tool)));
  const handler = createMcpHandler(() => standIn(client, offered, options));
  // Any process on this machine can reach the port, so the path is a secret.
  const path = `/${randomUUID()}/mcp`;
  const serve = (request: Request): Promise<Response> | Response =>
    new URL(request.url).pathname === path ? handler.fetch(request) : new Response(null, { status: 404 });
  const http = createServer(
    { requestTimeout: 0, keepAliveTimeout: 0 },
    getRequestListener(serve, { overrideGlobalObjects: false }),
  );
  await once(http.listen(0, HOST), 'listening');
  const port = countAt(http.address(), 'port') ?? 0;
  return {
    url: `http://${HOST}:${port}${path}`,
    port,
    tools: tools.map(describe),
    accept: (socket) => void http.emit('connection', socket),
    async close() {
      await handler.close();
      http.closeAllConnections();
      http.close();
      await client.close();
    },
  };
}

/** Answers one request of the agent's in the server's name. All of them share the one session with that server. */
function standIn(client: Client, tools: Tool[], { onCall, onOutage }: McpRelayOptions): Server {
  const has = client.getServerCapabilities() ?? {};
  const server = new Server(client.getServerVersion() ?? { name: 'server', version: '1' }, {
    instructions: client.getInstructions(),
    capabilities: { tools: {}, ...(has.resources && { resources: {} }), ...(has.prompts && { prompts: {} }) },
  });
  const forward = async <Result>(signal: AbortSignal, send: (options: object) => Promise<Result>): Promise<Result> => {
    try {
      return await send({ signal, timeout: NO_TIMEOUT_MS });
    } catch (error) {
      if (!(error instanceof ProtocolError || signal.aborted)) onOutage(error);
      throw error;
    }
  };
  server.setRequestHandler('tools/list', () => ({ tools }));
  server.setRequestHandler('tools/call', ({ method, params: { name, arguments: input } }, { mcpReq }) => {
    if (!tools.some((tool) => tool.name === name)) {
      return { isError: true, content: [{ type: 'text', text: `There is no tool ${name}.` }] };
    }
    onCall(name);
    return forward(mcpReq.signal, (options) => client.request({ method, params: { name, arguments: input } }, options));
  });
  for (const method of [...(has.resources ? PASSED_ON.resources : []), ...(has.prompts ? PASSED_ON.prompts : [])]) {
    server.setRequestHandler(method, ({ params: { _meta, ...params } = {} }, { mcpReq }) =>
      forward(mcpReq.signal, (options) => client.request({ method, params }, options)),
    );
  }
  return server;
}
