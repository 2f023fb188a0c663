// Measures what the gateway adds to a call and to a trial, and its memory under load. main.ts starts it.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTrial, type TaskInput } from '@bench/core';
import { type Harness, NO_TOOLS, z } from '@bench/core/spi';
import { removeFolder } from '@bench/core/system';
import { build } from 'esbuild';
import { markdownTable } from 'markdown-table';
import { startProvider } from './stand-in.js';

const CALLS = 500;
const TRIALS = 40;
const STREAMS = 200;
/** About 50,000 tokens. */
const BODY = JSON.stringify({
  model: 'm',
  messages: Array.from({ length: 100 }, (_, n) => ({
    role: n % 2 ? 'assistant' : 'user',
    content: `${n} ${'text '.repeat(400)}`,
  })),
});

const scratch = mkdtempSync(join(tmpdir(), 'bench-benchmark-'));
process.once('exit', () => removeFolder(scratch));
const provider = await startProvider();

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Takes turns, and gives how much longer the median of `ours` is, in milliseconds. */
async function added(times: number, ours: () => Promise<number>, bare: () => Promise<number>): Promise<number> {
  const [withOurs, without]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < times; turn++) {
    withOurs.push(await ours());
    without.push(await bare());
  }
  return median(withOurs) - median(without);
}

/** Makes one whole call, and gives the time to the first byte of its body. */
async function firstByteMs(baseUrl: string, query = ''): Promise<number> {
  const start = performance.now();
  const sent = request(`${baseUrl}/chat/completions${query}`, { method: 'POST' }).end(BODY);
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    sent.once('response', resolve).once('error', reject),
  );
  if (response.statusCode !== 200) throw new Error(`a call got the status ${response.statusCode}`);
  let first: number | undefined;
  for await (const _ of response) first ??= performance.now();
  return (first ?? Number.NaN) - start;
}

/** Gives `work` some gateways in another process, and checks that they metered all of its `calls`. */
async function withGateways(count: number, calls: number, work: (urls: string[]) => Promise<unknown>): Promise<number> {
  // Compiled first, since a TypeScript loader would add its own memory.
  const outfile = join(scratch, 'gateways.mjs');
  await build({
    entryPoints: [join(import.meta.dirname, 'gateways.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  const child = fork(outfile, [provider, String(count), join(scratch, 'recording')], { execArgv: [] });
  await work(z.array(z.string()).parse((await once(child, 'message'))[0]));
  child.send('report');
  const report = z
    .object({ metered: z.literal(calls), megabytes: z.number() })
    .parse((await once(child, 'message'))[0]);
  child.disconnect();
  return report.megabytes;
}

/** An agent that makes one call with curl. With no `network`, it calls the provider itself, on an open one. */
async function trialMs(evaluation: TaskInput['evaluation'], network?: 'open' | 'closed'): Promise<number> {
  const harness: Harness = {
    name: 'curl',
    contract: {},
    tools: NO_TOOLS,
    options: z.strictObject({}),
    program: () => ({ command: 'curl', install: 'install curl' }),
    provider: network ? () => ({ url: provider }) : undefined,
    launch: ({ providerUrl = provider }) => ({
      args: ['-sf', '--data-binary', '@-', `${providerUrl}/chat/completions`],
      stdin: BODY,
    }),
  };
  const start = performance.now();
  const result = await runTrial({
    task: { id: 'one', prompt: 'Go.', agent: { harness: 'curl' }, sandbox: 'bubblewrap', network, evaluation },
    plugins: [{ name: 'curl', spiVersion: 1, harnesses: [harness] }],
    resultsDir: join(scratch, 'results'),
  });
  const isMetered = result.metrics.tokens !== null;
  if (result.outcome !== 'passed' || isMetered !== Boolean(network)) throw new Error('a trial did not go as it should');
  return performance.now() - start;
}

let firstByte = Number.NaN;
await withGateways(1, CALLS, async ([url = '']) => {
  firstByte = await added(
    CALLS,
    () => firstByteMs(url),
    () => firstByteMs(provider),
  );
});
const memory = await withGateways(STREAMS, STREAMS, (urls) =>
  Promise.all(urls.map((url) => firstByteMs(url, '?long'))),
);
const perTrial = (evaluation: TaskInput['evaluation'], network: 'open' | 'closed'): Promise<number> =>
  added(
    TRIALS,
    () => trialMs(evaluation, network),
    () => trialMs(evaluation),
  );
const answered = [{ name: 'answer_contains', params: { text: 'done' } }];
const [trial, closed] = [await perTrial(answered, 'open'), await perTrial(answered, 'closed')];
const graded = await perTrial([{ name: 'command', params: { run: ['true'] } }], 'closed');

const row = (measure: string, value: number, unit: string, target?: number): string[] => [
  measure,
  target ? `under ${target} ${unit}` : '',
  `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`,
  target ? (value < target ? 'met' : 'missed') : '',
];
console.log(
  `\n${markdownTable([
    ['the gateway', 'target', `Node ${process.versions.node}`, 'verdict'],
    row("added to a call's first byte", firstByte, 'ms', 5),
    row('added to a trial', trial, 'ms', 100),
    row('the same, with the closed network', closed, 'ms', 100),
    row('the same, with a grading command too', graded, 'ms'),
    row(`peak memory with ${STREAMS} streams`, memory, 'MB', 300),
  ])}`,
);
