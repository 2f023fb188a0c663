import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { task } from '../../cli/test/stored-run.js';

export const judged = (id, { script = 'echo hello', params = {}, ...more } = {}) =>
  task(id, script, { evaluation: [{ name: 'llm_judge', params: { rubric: 'It greets.', ...params } }], ...more });

export const verdict = (score) => JSON.stringify({ feedback: 'Because.', score });

export const completion = (content, usage) => ({
  choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }],
  usage,
});

export const message = (text, usage) => ({
  type: 'message',
  content: [{ type: 'text', text }],
  stop_reason: 'end_turn',
  usage,
});

/** A provider on loopback. `answer` gives a body, `[status, body]`, or nothing to leave the request waiting. */
export async function provider(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ path: request.url, headers: request.headers, body });
    const reply = answer(body, request.headers);
    if (!reply) return;
    const [status, document] = Array.isArray(reply) ? reply : [200, reply];
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
    response.end(JSON.stringify(document));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
