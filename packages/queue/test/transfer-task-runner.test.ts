import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256, TaskResolutionError } from '@bench/core/system';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { coordinator, runAway, shell, task, worker } from './transfer-support.js';

const TWO = {
  'shared/file': 'ok',
  'a/task.yaml': task({ sandbox: 'none', agent: shell('cat {{task_dir}}/../shared/file') }),
  'b/task.yaml': task({ id: 'b', sandbox: 'none', agent: shell('cat {{task_dir}}/../shared/file') }),
};

async function packed(files, options) {
  const from = await coordinator(project(files), options);
  return { from, tasks: from.tasks, packedPlan: await from.pack() };
}

function kept(workspacesDir, name) {
  const [root] = readdirSync(workspacesDir);
  return readdirSync(join(workspacesDir, root, name));
}

const outcomes = (sent) => sent.map(({ result }) => result.outcome);

test('trials that start together fetch each blob once, and closing leaves nothing', async () => {
  const { tasks, packedPlan } = await packed(TWO);
  const { run, fetched, taskRunner, workspacesDir } = await worker(packedPlan);
  const sent = await Promise.all([...tasks, ...tasks].map((one) => run(one)));
  expect(outcomes([...sent, await run(tasks[0])])).toEqual(Array(5).fill('passed'));
  expect(fetched.toSorted()).toEqual([...packedPlan.blobs.keys()].sort());
  expect(kept(workspacesDir, 'evidence')).toEqual([]);
  await taskRunner.close();
  expect(readdirSync(workspacesDir)).toEqual([]);
});

test("an arm's overlay travels with its task", async () => {
  const cwd = project({ 'a/task.yaml': task({ sandbox: 'none', agent: shell('cat NOTES.md') }), 'arm/NOTES.md': 'ok' });
  const from = await coordinator(cwd, { defines: ['workspace.overlay=arm'] });
  expect(outcomes(await runAway(from))).toEqual(['passed']);
});

test('a full cache gives up what no trial is using, and fetches it again', async () => {
  const { tasks, packedPlan } = await packed(TWO);
  const { run, workspacesDir } = await worker(packedPlan, { maxCacheBytes: 0 });
  const sent = await Promise.all([...tasks, ...tasks].map((one) => run(one)));
  expect([kept(workspacesDir, 'trees'), kept(workspacesDir, 'blobs')]).toEqual([[], []]);
  expect(outcomes([...sent, await run(tasks[0])])).toEqual(Array(5).fill('passed'));
});

test('a damaged blob or packed task is refused, and a sound one is then taken', async () => {
  const { tasks, packedPlan } = await packed(TWO);
  const packedTask = packedPlan.packedTaskOf(tasks[0]);
  let damaged = packedTask.blobs.at(-1);
  const { run, taskRunner } = await worker(packedPlan, {
    fetch: async (hash) => (await packedPlan.read(hash)).subarray(hash === damaged ? 1 : 0),
  });
  await expect(run(tasks[0])).rejects.toThrow('arrived damaged');
  damaged = undefined;
  expect(outcomes([await run(tasks[0])])).toEqual(['passed']);

  const content = packedTask.content.replace(/"format":\d+/, '"format":999');
  await expect(taskRunner.run({ ...packedTask, content }, { number: 1 })).rejects.toThrow('the task arrived damaged');
  await expect(taskRunner.run({ id: sha256(content), content }, { number: 1 })).rejects.toThrow(
    'same version of bench',
  );
});

test("a copy that has not the coordinator's fingerprint runs no trial", async () => {
  const from = await coordinator(project({ 'w/file': '1', 'task.yaml': task({ workspace: { template: 'w' } }) }));
  await from.pack();
  writeFileSync(join(from.cwd, 'w/file'), '2');
  const { run } = await worker(await from.pack());
  await expect(run(from.tasks[0])).rejects.toThrow("differs from the coordinator's in its workspace or template");
});

const SPI = JSON.stringify(new URL('../../core/src/entries/spi.ts', import.meta.url).href);

const withPlugin = (contract) => ({
  'bench.yaml': { plugins: ['./plugin.mjs'] },
  'plugin.mjs': `import { EMPTY_CONTRACT, NO_TOOLS, z } from ${SPI};
    export default { name: 'own', spiVersion: 1, harnesses: [{
      name: 'own', contract: { ...EMPTY_CONTRACT, ...${JSON.stringify(contract)} }, tools: NO_TOOLS,
      options: z.strictObject({}), program: () => ({ command: 'echo', install: '' }), launch: () => ({ args: ['ok'], stdin: '' }),
    }] };`,
});

test("the worker's own plugins, contracts and programs decide what it can run", async () => {
  const { tasks, packedPlan } = await packed({
    ...withPlugin({ model: 'enforced' }),
    'task.yaml': task({ agent: { harness: 'own', model: 'm' } }),
  });
  const on = async (options) => (await worker(packedPlan, options)).run(tasks[0]);
  expect(outcomes([await on({ files: withPlugin({ model: 'enforced' }) })])).toEqual(['passed']);
  await expect(on()).rejects.toThrow('no plugin of this worker brings the harness "own"');
  await expect(on({ files: withPlugin({}) })).rejects.toThrow(
    /task\.yaml:\d+: agent\.model: .* does not enforce model/,
  );
  await expect(on({ files: withPlugin({ model: 'enforced' }), env: { PATH: '/nowhere' } })).rejects.toThrow(
    'echo is not on PATH',
  );
});

test("the worker's command_allowlist applies, with its paths in the project that was sent", async () => {
  const agent = { harness: 'command', options: { run: ['{{task_dir}}/agent.sh'] } };
  const { tasks, packedPlan } = await packed({ 'a/agent.sh': '#!/bin/sh\necho ok', 'a/task.yaml': task({ agent }) });
  const under = async (command_allowlist) =>
    (await worker(packedPlan, { files: { 'bench.yaml': { command_allowlist } } })).run(tasks[0]);
  expect(outcomes([await under(['./a/'])])).toEqual(['passed']);
  const error = await under(['node']).catch((caught) => caught);
  expect(error).toBeInstanceOf(TaskResolutionError);
  expect([error.exitCode, error.problems[0].message]).toEqual([
    3,
    '"{{task_dir}}/agent.sh" is not in command_allowlist',
  ]);
});

test("of sandbox.readable, the project's paths travel, and those of a home are the worker's", async () => {
  const agent = shell('d={{task_dir}}; cat $d/../data/file');
  const { tasks, packedPlan } = await packed(
    { 'data/file': 'ok', 'a/task.yaml': task({ agent, sandbox: { readable: ['../data', '~/tools'] } }) },
    { env: { HOME: project({ 'tools/x': '' }) } },
  );
  const on = async (HOME) => (await worker(packedPlan, { env: { HOME } })).run(tasks[0]);
  expect(outcomes([await on(project({ 'tools/x': '' }))])).toEqual(['passed']);
  const bare = project();
  await expect(on(bare)).rejects.toThrow(`this worker has no ${bare}/tools`);
});
