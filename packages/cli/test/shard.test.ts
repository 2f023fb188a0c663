import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, rewrite, task } from './stored-run.js';

const tasks = (...ids) =>
  Object.fromEntries(ids.map((id) => [`${id}.task.yaml`, task(id, `echo ${id === 'c' ? 'no' : 'yes'}`)]));
const run = (cwd, ...args) => benchJson(['run', '--trials', '2', ...args], { cwd });
const idsOf = ({ arm }) => arm.tasks.map(({ id }) => id);

test("shards share out the tasks, and their report has the whole run's figures", async () => {
  const cwd = project(tasks('b', 'c', 'd', 'e', 'f'));
  const shards = [];
  for (const shard of ['1/3', '2/3', '3/3']) shards.push(await run(cwd, '--shard', shard));
  expect(shards.map(idsOf)).toEqual([['b', 'e'], ['c', 'f'], ['d']]);
  expect(shards.map(({ exitCode }) => exitCode)).toEqual([0, 1, 0]);

  const dirs = shards.map(({ runDir }) => runDir);
  const report = await benchJson(['report', ...dirs], { cwd });
  const { counts, pass_rate, interval, not_run } = (await run(cwd)).arm;
  expect(report.stderr).toBe('');
  expect(report.summary.runs).toMatchObject([
    { run_ids: shards.map(({ summary }) => summary.run_id), arms: [{ counts, pass_rate, interval, not_run }] },
  ]);
  expect(pass_rate).toBe(0.8);
  expect((await benchJson(['report', dirs[0], dirs[2]], { cwd })).stderr).toContain('lacks the tasks of --shard 2/3.');
});

test('a resumed shard keeps its tasks when another has been added', async () => {
  const cwd = project(tasks('b', 'd', 'e'));
  const { runDir } = await run(cwd, '--shard', '1/2');
  rmSync(join(runDir, 'trials/e/default/2'), { recursive: true });
  rewrite(cwd, 'a.task.yaml', task('a', 'echo yes'));
  const resumed = await benchJson(['run', '--resume', runDir], { cwd });
  expect(idsOf(resumed)).toEqual(['b', 'e']);
  expect(resumed.arm).toMatchObject({ counts: { passed: 4 }, not_run: 0 });
});

test('a wrong shard is refused, and so is a fault in a task of another shard', async () => {
  const cwd = project(tasks('a', 'b'));
  const refusal = async (shard) => (await bench(['plan', '--shard', shard], { cwd })).stderr;
  for (const shard of ['0/2', '3/2', '1']) expect(await refusal(shard)).toContain('Write I/N');
  expect(await refusal('1/3')).toContain('would leave a shard empty');
  rewrite(cwd, 'b.task.yaml', task('b', '', { agent: { harness: 'nobody' } }));
  expect(await refusal('1/2')).toContain('nobody');
});
