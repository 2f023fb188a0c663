import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { BenchError, messageOf, systemCode } from '@bench/core/system';
import { readableJson, viewerDocument } from '@bench/html-report';
import { type Answers, answersFor } from './answers.js';
import { isOwnUser } from './peer.js';
import { Refusal } from './refusal.js';
import { ResultsFolder } from './results-folder.js';

const HOST = '127.0.0.1';
const USUAL_PORT = 7420;
/** With any port, since a tunnel may forward another. A site that points its own name here is refused. */
const OWN_NAME = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Connections that were found to be the user's own. */
const own = new WeakSet<Socket>();

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export interface ViewerOptions {
  resultsDir: string;
  historyDir: string;
  /** Without it, the usual port, or any free one when that is taken. */
  port?: number;
  /** The name of the run that will be opened first. By default, the newest. */
  firstRun?: string;
}

export interface Viewer {
  url: string;
  close(): Promise<void>;
}

export async function startViewer({ resultsDir, historyDir, port, firstRun }: ViewerOptions): Promise<Viewer> {
  const page = viewerDocument();
  const answers = answersFor(new ResultsFolder(resultsDir), historyDir);
  const server = createServer((request, response) => {
    const send = (status: number, type: string, body: string): void => {
      response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
    };
    answer(request, response, answers).then(
      (json) => (json === undefined ? send(200, 'text/html', page) : send(200, 'application/json', json)),
      (error: unknown) => send(error instanceof Refusal ? error.status : 500, 'text/plain', messageOf(error)),
    );
  });
  const listen = (at: number): Promise<unknown> => once(server.listen(at, HOST), 'listening');
  await listen(port ?? USUAL_PORT).catch((cause: unknown) => {
    if (port === undefined) return listen(0);
    const why = systemCode(cause) === 'EADDRINUSE' ? 'it is in use' : messageOf(cause);
    throw new BenchError(`The viewer cannot have port ${port}: ${why}. Give another --port, or none.`, { cause });
  });
  await readAhead(answers, firstRun);
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Reads a run's trials now, so that its page opens at once. Whatever is wrong with it, the page will say. */
async function readAhead(answers: Answers, name?: string): Promise<void> {
  const { signal } = new AbortController();
  try {
    await answers.report({ run: name ?? (await answers.runs({}, signal)).runs[0]?.name }, signal);
  } catch {}
}

/** The answer as JSON, or undefined for the page itself. */
async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  answers: Answers,
): Promise<string | undefined> {
  if (!OWN_NAME.test(request.headers.host ?? ''))
    throw new Refusal(403, `The viewer answers only as ${HOST} or localhost.`);
  if (own.has(request.socket) || (await isOwnUser(request.socket))) own.add(request.socket);
  else throw new Refusal(403, 'The viewer answers only the user who started it.');
  if (request.method !== 'GET' && request.method !== 'HEAD') throw new Refusal(405, 'The viewer only reads.');
  const url = URL.parse(request.url ?? '', `http://${HOST}`);
  if (url?.pathname === '/') return undefined;
  const name = url?.pathname.replace(/^\/api\//, '') ?? '';
  if (!url || !Object.hasOwn(answers, name)) throw new Refusal(404, 'There is no such page.');
  const left = new AbortController();
  response.once('close', () => left.abort());
  return readableJson(await answers[name as keyof Answers](Object.fromEntries(url.searchParams), left.signal));
}
