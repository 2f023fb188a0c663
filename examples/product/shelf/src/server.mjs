import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export function serve({ port, store }) {
  const file = join(store, 'items.json');
  createServer(async (request, response) => {
    if (request.url === '/health') return response.end('ok');
    if (request.url !== '/items') return response.writeHead(404).end();
    if (request.method === 'PUT') writeFileSync(file, await text(request));
    response.end(existsSync(file) ? readFileSync(file) : '[]');
  }).listen(port, '127.0.0.1');
}
