import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';

const EXAMPLE = join(ROOT, 'examples/plugin');
const source = (name) => readFileSync(join(EXAMPLE, name), 'utf8');

/** A project with the example plugin installed as a package, which has its own copy of the core, and so of zod. */
function projectWith({ plugin = (text) => text, agent = (text) => text, files = {} } = {}) {
  const dir = project({
    'bench.yaml': { plugins: ['tiny'] },
    'node_modules/tiny/package.json': '{"name": "tiny", "exports": "./plugin.mjs"}',
    'node_modules/tiny/plugin.mjs': plugin(source('plugin.mjs')),
    'node_modules/tiny/tiny-agent.mjs': agent(source('tiny-agent.mjs')),
    ...files,
  });
  const [core, modules] = [join(ROOT, 'packages/core'), join(dir, 'node_modules/tiny/node_modules')];
  for (const part of ['package.json', 'dist']) {
    cpSync(join(core, part), join(modules, '@bench/core', part), { recursive: true });
  }
  symlinkSync(join(core, 'node_modules'), join(modules, '@bench/core/node_modules'));
  return dir;
}

test('the example plugin passes the kit, and its task passes with the shell refused', async () => {
  const { stdout, exitCode } = await bench(['doctor', 'tiny', '--verify', '--json'], { cwd: EXAMPLE });
  const [tiny] = JSON.parse(stdout).harnesses;
  expect(tiny).toMatchObject({ name: 'tiny', status: 'installed', version: '1.0.0', tested: true });
  expect(tiny.cells.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(tiny.cells).toContainEqual({ cell: 'disallowed_tools', status: 'proven', reason: null });
  expect(tiny.cells).toContainEqual({ cell: 'permission_mode.plan', status: 'unsupported', reason: null });
  expect(exitCode).toBe(0);

  const args = ['run', '--mock-llm', '--trials', '1', '--json', '--results-dir', project()];
  const { run_dir } = JSON.parse((await bench(args, { cwd: EXAMPLE })).stdout);
  expect(JSON.parse(readFileSync(join(run_dir, 'trials/greeting/default/1/result.json'), 'utf8'))).toMatchObject({
    outcome: 'passed',
    metrics: { tool_counts: { Bash: 1, Write: 1 }, failed_tool_call_count: 1 },
  });
});

test('a new version that no longer enforces its tool list fails, with the reason', async () => {
  const agent = (text) => text.replace('1.0.0', '1.1.0').replace('!enabled.includes(name)', 'false');
  const { stdout, exitCode } = await bench(['doctor', '--verify', 'tiny'], { cwd: projectWith({ agent }) });
  expect(stdout).toMatch(/^tiny +1\.1\.0 \(tested with 1\.0\.0\) +\S*tiny-agent\.mjs$/m);
  expect(stdout).toMatch(/^system_prompt +proven\nplugins +unsupported\nallowed_tools +failed$/m);
  expect(stdout).toMatch(/tiny +allowed_tools +Write, Bash .* took effect/);
  expect(exitCode).toBe(1);
});

test('a harness that is not installed is an error only when it is named', async () => {
  const cwd = projectWith({ plugin: (text) => text.replace('/tiny-agent.mjs`', '/gone.mjs`') });
  const all = await bench(['doctor'], { cwd });
  expect(all.stdout).toMatch(/^pi +[\d.]+ \(tested\) +\S+pi$/m);
  expect(all.stdout).toMatch(/^command +depends on agent\.options: run$/m);
  expect(all.stdout).toMatch(/^tiny +not installed .*To install.*tiny +make tiny-agent\.mjs executable/ms);
  expect(all.exitCode).toBe(0);

  expect((await bench(['doctor', 'tiny'], { cwd })).exitCode).toBe(2);
  expect(await bench(['doctor', 'none', '--verify'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no harness was verified'),
  });
  expect(await bench(['doctor', 'tinny'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('did you mean "tiny"'),
  });
});

test("a plugin's own zod checks its options, which doctor takes from the project's defaults", async () => {
  const plugin = (text) => text.replace('z.strictObject({})', 'z.strictObject({ depth: z.int() })');
  const defaults = { agent: { harness: 'none', by_harness: { tiny: { options: { depth: 1 } } } } };
  const cwd = projectWith({
    plugin,
    files: { 'bench.yaml': { plugins: ['tiny'], defaults }, 'a.task.yaml': source('tasks/greeting.task.yaml') },
  });
  expect((await bench(['doctor', 'tiny'], { cwd })).stdout).toContain('1.0.0 (tested)');
  const plan = await bench(['plan', '--mock-llm', '--harness', 'tiny', '-D', 'agent.options.dept=2'], { cwd });
  expect(plan.stderr).toMatch(/agent\.options\.dept: is not an option.*did you mean "depth"/s);
});
