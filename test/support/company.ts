// Stand-ins for a company's network: its proxy, and a server whose certificate only the company trusts.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { project } from './project.js';
import { listening } from './provider.js';

export const INTERNAL_HOST = 'models.example.com';

const HOSTS = [INTERNAL_HOST, 'api.anthropic.com', 'api.openai.com', 'generativelanguage.googleapis.com'];

/** Answers each request with `reply`, or as that function says. Its certificate is for `HOSTS` and loopback. */
export async function secureServer(reply) {
  const cwd = project();
  const names = [...HOSTS.map((host) => `DNS:${host}`), 'IP:127.0.0.1'].join();
  const newKey = ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  const openssl = (...args) => execFileSync('openssl', [...newKey, ...args], { cwd, stdio: 'pipe' });
  openssl('-subj', '/CN=company', '-keyout', 'ca-key', '-out', 'ca');
  const leaf = ['-addext', `subjectAltName=${names}`, '-addext', 'basicConstraints=CA:FALSE'];
  openssl('-subj', '/CN=server', '-CA', 'ca', '-CAkey', 'ca-key', '-keyout', 'key', '-out', 'cert', ...leaf);
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  const server = createSecureServer({ key, cert }, async (request, response) => {
    const body = await text(request);
    const answer = typeof reply === 'function' ? reply(request, body) : reply;
    response.writeHead(answer.status ?? 200, answer.headers).end(answer.body);
  });
  return { port: await listening(server), certificate: join(cwd, 'ca') };
}

/** A proxy that sends every tunnel to one port on loopback, and answers plain requests itself. */
export async function companyProxy(port) {
  const asked = [];
  const note = ({ url, headers }) =>
    asked.push([url, headers['proxy-authorization'] && atob(headers['proxy-authorization'].slice(6))]);
  const server = createServer((request, response) => {
    note(request);
    response.end(`proxied ${request.headers.host}`);
  }).on('connect', (request, client) => {
    note(request);
    const onward = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client
      .on('error', () => {})
      .pipe(onward.on('error', () => {}))
      .pipe(client);
  });
  return { url: `http://user:p%40ss@127.0.0.1:${await listening(server)}`, asked };
}
