import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from '@bench/core/spi';

const LONG_STREAM = { events: 1000, batches: 100, pauseMs: 100 };

const event = (data: object): string => `data: ${JSON.stringify({ id: 'c', model: 'm', ...data })}\n\n`;
const WORD = event({ choices: [{ index: 0, delta: { content: 'done ' } }] });
const END = `${event({ choices: [{ delta: {}, finish_reason: 'stop' }], usage: { prompt_tokens: 1, completion_tokens: 1 } })}data: [DONE]\n\n`;

/** A provider that answers at once with one word, or under `?long` with `LONG_STREAM`. Resolves to its base URL. */
export async function startProvider(): Promise<string> {
  const server = createServer(async (request, response) => {
    await once(request.resume(), 'end');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const { events, batches, pauseMs } = LONG_STREAM;
    for (let batch = 0; request.url?.endsWith('?long') && batch < batches; batch++) {
      response.write(WORD.repeat(events / batches));
      await sleep(pauseMs);
    }
    response.end(WORD + END);
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}/v1`;
}
