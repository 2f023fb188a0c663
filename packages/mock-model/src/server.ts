import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Script, ScriptedServer } from '@bench/core/spi';
import { z } from '@bench/core/spi';
import { createPlayer, type Failure } from './script/player.js';
import type { RecordedRequest } from './script/request.js';
import { WIRES } from './wires/index.js';
import type { WireBody } from './wires/wire.js';

const HOST = '127.0.0.1';

function send(response: ServerResponse, status: number, body: WireBody): void {
  if ('json' in body) {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body.json));
    return;
  }
  const frames = body.events.map(({ event, data }) => `${event ? `event: ${event}\n` : ''}data: ${data}\n\n`);
  response.writeHead(status, { 'content-type': 'text/event-stream' }).end(frames.join(''));
}

function headersOf(request: IncomingMessage): Record<string, string> {
  return Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
}

/** Plays one script on a loopback port that the system chooses. */
export async function serve(script: Script, onRequest?: (request: RecordedRequest) => void): Promise<ScriptedServer> {
  const wire = WIRES[script.wire];
  const player = createPlayer(script);

  function fail(response: ServerResponse, failure: Failure): void {
    response.setHeader('retry-after-ms', '10');
    send(response, failure.status, { json: wire.error(failure) });
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', `http://${HOST}`);
    if (request.method !== 'POST' || !wire.matches(url.pathname)) {
      fail(response, { status: 404, message: `The scripted model does not serve ${request.method} ${url.pathname}.` });
      return;
    }
    const body = await json(request);
    const { conversation, answer } = wire.parse(body, url);
    onRequest?.({ ...conversation, subagent: player.isSubagent(conversation), headers: headersOf(request), body });
    const move = player.play(conversation);
    if ('status' in move) fail(response, move);
    else send(response, 200, answer(move));
  }

  const server = createServer((request, response) => {
    handle(request, response).catch((error: unknown) => {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
      fail(response, { status: 400, message: `The scripted model cannot answer this request: ${cause}` });
    });
  });
  await once(server.listen(0, HOST), 'listening');
  const { port } = z.object({ port: z.number() }).parse(server.address());

  return {
    url: `http://${HOST}:${port}${wire.basePath}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
