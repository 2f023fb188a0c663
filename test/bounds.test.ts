import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { startBench } from './support/cli.js';
import { project } from './support/project.js';
import { eventsAgent, eventsPlugin, trial } from './support/trial.js';

const GB = 10 ** 9;
const [{ contract, tools }] = eventsPlugin.harnesses;

const files = {
  'bench.yaml': { plugins: ['./events.mjs'] },
  'events.mjs': `
    import { z } from '${import.meta.resolve('zod')}';
    export default { name: 'events', spiVersion: 1, harnesses: [{
      name: 'events',
      contract: ${JSON.stringify(contract)},
      tools: ${JSON.stringify(tools)},
      options: z.strictObject({ run: z.array(z.string()) }),
      program: () => ({ command: 'sh', install: 'install a shell' }),
      launch: ({ settings }) => ({ args: settings.options.run.slice(1), stdin: '' }),
      decoder: () => ({ line: (text) => [JSON.parse(text)] }),
    }] };`,
  'lower.cjs': `require('node:module').register('./lower.mjs', require('node:url').pathToFileURL(__filename));`,
  'lower.mjs': `export async function load(url, context, next) {
    const loaded = await next(url, context);
    if (!url.includes('/core/dist/')) return loaded;
    return { ...loaded, source: String(loaded.source).replace('MAX_OUTPUT_BYTES = 512', 'MAX_OUTPUT_BYTES = 200') };
  }`,
  'peak.cjs': `process.on('exit', () => require('node:fs').appendFileSync(__dirname + '/peak', process.resourceUsage().maxRSS + '\\n'));`,
};

const letters = (count) => `head -c ${count} /dev/zero | tr '\\0' x`;
const repeat = (start, size, total = GB) =>
  `i=0; while :; do i=$((i+1)); printf '${start}' $i; ${letters(size)}; echo '"}'; done | head -c ${total}`;
const DONE = '{"type":"text","text":"done"}';
const TEXT = '{"type":"text","n":%s,"text":"';

// One flood meets the real bound. Others meet a lower one, at which output that was kept would still pass 300 MB.
const LOWERED = 'printed more than 200 MiB';

test.for([
  ['1 GB of plain text', 'command', `yes | head -c ${GB}`, 'printed more than 512 MiB'],
  ['1 GB on standard error', 'command', `yes | head -c ${GB} >&2`, LOWERED],
  ['1 GB of tiny unknown lines', 'events', `yes | head -c ${GB}`, 'more than 200000 events'],
  ['1 GB of 1 MB events', 'events', repeat(TEXT, 10 ** 6), LOWERED],
  ['160 MB of the longest events', 'events', `${repeat(`${TEXT}😀`, 8e6, 160e6)}; echo; echo '${DONE}'`, undefined],
  [
    'calls that never end',
    'events',
    repeat('{"type":"tool_start","id":"%s","name":"sh","input":"', 10 ** 6),
    'unfinished',
  ],
  [
    'lines of countless objects',
    'events',
    `for i in 1 2 3 4 5 6 7 8; do printf '{"a":['; yes '{},' | head -n 2700000 | tr -d '\\n'; echo '0]}'; done; echo '${DONE}'`,
    undefined,
  ],
  ['a plain line of 100 MB', 'command', `head -c ${GB / 10} /dev/zero; echo done`, undefined],
  ['a line of 100 MB among events', 'events', `${letters(GB / 10)}; echo; echo '${DONE}'`, undefined],
])('%s leaves bench under 300 MB', async ([, harness, script, message]) => {
  const cwd = project({
    ...files,
    'task.yaml': {
      id: 'flood',
      prompt: 'Print.',
      agent: { harness, env: ['MY_TOKEN'], options: { run: ['sh', '-c', script] } },
      evaluation: [{ name: 'answer_contains', params: { text: 'done' } }],
    },
  });
  const preloaded = message === LOWERED ? ['peak.cjs', 'lower.cjs'] : ['peak.cjs'];
  const env = {
    NODE_OPTIONS: preloaded.map((file) => `--require ${join(cwd, file)}`).join(' '),
    MY_TOKEN: 'dummy-0123456789',
  };
  const run = await startBench(['run', 'task.yaml', '--trials', '1', '--json'], { cwd, env });

  expect(run.exitCode, run.stderr).toBe(message ? 1 : 0);
  const result = JSON.parse(readFileSync(join(JSON.parse(run.stdout).run_dir, 'trials/flood/default/1/result.json')));
  expect(result).toMatchObject(
    message
      ? { stop_reason: 'output_limit', stop_details: expect.stringContaining(message) }
      : { stop_reason: 'completed' },
  );
  const peakKib = Math.max(...readFileSync(join(cwd, 'peak'), 'utf8').trim().split('\n').map(Number));
  expect(peakKib * 1024).toBeLessThan(300e6);
});

test("long lines leave V8's flags alone in a library user's process", async () => {
  const { result } = await trial({ agent: eventsAgent([], `${repeat(TEXT, 2e6, 10e6)}; echo; echo '${DONE}'`) });
  expect(result.outcome).toBe('passed');
  expect(runInNewContext('typeof gc')).toBe('undefined');
});
