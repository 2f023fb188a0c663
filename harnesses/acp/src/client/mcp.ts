import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const LIST_TOOLS = /"tools\\?\/list"/;
/** Enough to find the method's name when a chunk ends inside it. */
const OVERLAP = 16;

export interface WatchedServer {
  name: string;
  url: string;
  /** Resolves when the agent has been sent the server's tools. */
  listed: Promise<void>;
}

/** The protocol does not tell whether an agent reached an MCP server, so its connections pass through here. */
export async function watchServer({ name, url }: { name: string; url: string }): Promise<WatchedServer> {
  const target = new URL(url);
  const forwarder = createServer();
  const listed = new Promise<void>((resolve) => {
    forwarder.on('connection', (agent) => {
      const server = connect(Number(target.port), target.hostname);
      let recent = '';
      agent.on('data', (chunk) => {
        recent = recent.slice(-OVERLAP) + chunk.toString('latin1');
        if (LIST_TOOLS.test(recent)) server.once('data', () => resolve());
      });
      agent.on('error', () => server.destroy());
      server.on('error', () => agent.destroy());
      agent.pipe(server).pipe(agent);
    });
  });
  await once(forwarder.listen(0, target.hostname), 'listening');
  const address = forwarder.address();
  const own = new URL(url);
  own.port = String(typeof address === 'object' && address?.port);
  return { name, url: own.href, listed };
}
