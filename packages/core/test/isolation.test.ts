import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRegistry, resolveTask } from '@bench/core/plan';
import { executeTrial, prepareHost, removeLeftovers } from '@bench/core/trial';
import { expect, onTestFinished, test, vi } from 'vitest';
import command from '../../../harnesses/command/src/index.js';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { shellAgent } from '../../../test/support/trial.js';
import { leasePort } from '../src/host/port-lease.js';
import { ownerTag } from '../src/system/files/owner.js';
import { git, repository } from './repository.js';

const PATIENT = { timeout: 60_000 };

const task = (script, more = {}) => ({
  id: 'sample',
  prompt: 'Work.',
  agent: shellAgent(script),
  evaluation: [{ name: 'answer_contains', params: { text: 'done' } }],
  ...more,
});

async function hostFor(input) {
  const registry = createRegistry([command]);
  const resolved = resolveTask(input, { registry, cwd: project(), mock: false });
  const options = { tasks: [resolved], registry, env: process.env, prices: {}, workspacesDir: project() };
  return { host: await prepareHost(options), resolved };
}

test('two runs share no port or slot, and only what a killed one left is removed', async () => {
  const { repo } = repository();
  const script = 'echo $BENCH_PORT $BENCH_SLOT >new; mv new lease; while [ ! -e go ]; do sleep 0.1; done; echo done';
  const cwd = project({ 'task.yaml': task(script, { workspace: { git: { repo, worktree: true } } }) });
  const spaces = project({ 'bench-notes/mine': '' });
  const start = (...flags) => {
    const run = startBench(['run', '--trials', '2', '--workspaces-dir', spaces, ...flags], { cwd });
    onTestFinished(async () => {
      run.kill();
      await run;
    });
    return run;
  };
  const seated = () => readdirSync(spaces).filter((name) => existsSync(join(spaces, name, 'workspace/lease')));
  const [killed, keeping] = [start(), start('--keep-workspaces')];
  await vi.waitFor(() => expect(seated()).toHaveLength(4), PATIENT);
  const seats = seated().map((name) => readFileSync(join(spaces, name, 'workspace/lease'), 'utf8').split(' '));
  for (const column of [0, 1]) expect(new Set(seats.map((lease) => lease[column])).size).toBe(4);

  await removeLeftovers(spaces);
  expect(seated()).toHaveLength(4);
  const kept = seated().filter((name) => name.startsWith('bench-kept-'));
  for (const name of kept) writeFileSync(join(spaces, name, 'workspace/go'), '');
  expect((await keeping).exitCode).toBe(0);
  killed.kill('SIGKILL');
  await killed;
  expect(seated()).toHaveLength(4);

  const next = project({ 'task.yaml': task('echo done') });
  expect((await bench(['run', '--trials', '1', '--workspaces-dir', spaces], { cwd: next })).exitCode).toBe(0);
  expect(readdirSync(spaces)).toEqual([...kept, 'bench-notes']);
  expect(git(repo, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(git(repo, 'branch')).toBe('* main');
});

test.runIf(process.platform === 'linux')(
  "a reused process id is no owner, and another machine's is unknown",
  async () => {
    const spaces = project();
    const [place, pid] = ownerTag().split('-');
    const foreign = `bench-${place === 'aaaaaa' ? 'bbbbbb' : 'aaaaaa'}-${pid}-0-00000000`;
    for (const name of [`bench-${place}-${pid}-0-00000000`, foreign]) mkdirSync(join(spaces, name));
    await Promise.all([removeLeftovers(spaces), removeLeftovers(spaces)]);
    expect(readdirSync(spaces)).toEqual([foreign]);
  },
);

test('seats taken at once differ, and a released slot is used again', async () => {
  const take = () => Promise.all(Array.from({ length: 100 }, leasePort));
  const first = await take();
  for (const lease of first) lease.release();
  for (const key of ['port', 'slot']) expect(new Set(first.map((lease) => lease[key])).size).toBe(100);
  const again = await leasePort();
  again.release();
  expect(again.slot).toBeLessThan(Math.max(...first.map(({ slot }) => slot)));
});

test('a ref that moves after the plan changes no trial', async () => {
  const { repo, later } = repository();
  const { host, resolved } = await hostFor(task('git rev-parse HEAD', { workspace: { git: { repo, ref: 'main' } } }));
  git(repo, 'commit', '-qm', 'moved', '--allow-empty');
  const result = await executeTrial(host, JSON.parse(JSON.stringify(resolved)), { number: 1, trialDir: project() });
  expect(result.answer).toBe(`${later}\n`);
});

test('a failed teardown is logged, and the rest of it still happens', async () => {
  const { host, resolved } = await hostFor(task('echo done'));
  const open = (trial) => {
    const sandbox = host.sandboxes.open(trial);
    return { ...sandbox, close: () => sandbox.close().then(() => Promise.reject(new Error('stuck'))) };
  };
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const trialDir = project();
  const sandboxes = { ...host.sandboxes, open };
  expect((await executeTrial({ ...host, sandboxes }, resolved, { number: 1, trialDir })).outcome).toBe('passed');
  expect(readFileSync(join(trialDir, 'teardown.log'), 'utf8')).toMatch(/could not be closed: stuck\n$/);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('stuck'));
  expect(readdirSync(host.workspacesDir)).toEqual([]);
});

test("a commit that holds the task's hidden files is refused", async () => {
  const evaluation = [{ name: 'command', params: { run: ['true'], files: 'hidden' } }];
  const own = task('true', { workspace: { git: { repo: '..' } }, evaluation });
  const { repo } = repository({ 't/task.yaml': own, 't/hidden/test': '' });
  const { exitCode, stderr } = await bench(['plan', 't'], { cwd: repo });
  expect(exitCode).toBe(2);
  expect(stderr).toContain('the commit holds t/hidden, t/task.yaml');
});
