import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';

export const task = (id, script, more = {}) => ({
  id,
  prompt: 'Say yes.',
  agent: { harness: 'command', options: { run: ['sh', '-c', script] }, env: ['MODE', 'MY_TOKEN'] },
  evaluation: [{ name: 'answer_contains', params: { text: 'yes' } }],
  ...more,
});

export const stored = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
export const resultOf = (runDir, id, trial = 1) => stored(runDir, 'trials', id, 'default', `${trial}`, 'result.json');
export const onlyRunIn = (dir) => join(dir, readdirSync(dir)[0]);

export function rewrite(dir, name, content) {
  writeFileSync(join(dir, name), typeof content === 'string' ? content : stringify(content));
}

/** Runs a command with --json, by default from an empty folder. */
export async function benchJson(args, options = {}) {
  const { stdout, stderr, exitCode } = await bench([...args, '--json'], { cwd: project(), ...options });
  const summary = JSON.parse(stdout);
  return { summary, arm: summary.arms?.[0], runDir: summary.run_dir, stderr, exitCode };
}

/** A project whose `paid` harness runs a script that prints SPI events. */
export const PAID = {
  'bench.yaml': { plugins: ['./paid.mjs'], prices: { priced: { input: 1_000_000, output: 0 } } },
  'paid.mjs': `
    import { EMPTY_CONTRACT, NO_TOOLS, z } from '${new URL('../../core/dist/entries/spi.js', import.meta.url)}';
    export default { name: 'paid', spiVersion: 1, harnesses: [{
      name: 'paid',
      contract: { ...EMPTY_CONTRACT, model: 'enforced', reports_steps: true, reports_usage: true },
      tools: NO_TOOLS,
      options: z.strictObject({ script: z.string() }),
      program: () => ({ command: 'sh', install: 'install a shell' }),
      launch: ({ settings, trial }) => ({ args: ['-c', settings.options.script], env: { N: String(trial.number) }, stdin: '' }),
      decoder: () => ({ line: (text) => [JSON.parse(text)] }),
    }] };`,
};

export const emit = (event) => `echo '${JSON.stringify(event)}'`;
const tokens = { input: 1, cache_read: 0, cache_write: 0, output: 0, reasoning: 0 };
export const SPEND_A_DOLLAR = `${emit({ type: 'step' })}; ${emit({ type: 'usage', tokens })}`;
export const SAY_YES = emit({ type: 'text', text: 'yes' });
export const refuse = (status) => emit({ type: 'fault', source: 'provider', status, message: `status ${status}` });

export const paidTask = (id, script, model = 'priced') =>
  task(id, '', { agent: { harness: 'paid', model, options: { script }, env: ['MODE'] } });
