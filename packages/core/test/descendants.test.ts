import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import { expect, onTestFinished, test } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';

const WAYS = ['', 'nohup', 'setsid', 'env -i /usr/bin/setsid'];

/** Leaves one process behind in each way, deaf to SIGTERM and with no parent, and waits until all have told their ids. */
function escapes(file) {
  const child = `/bin/sh -c 'trap "" TERM; echo $$ >> ${file}; exec /bin/sleep 600'`;
  const starts = WAYS.map((way) => `(${way} ${child} >/dev/null 2>&1 &)`);
  return [`: > ${file}`, ...starts, `until [ $(wc -l < ${file}) = ${WAYS.length} ]; do sleep 0.05; done`].join('\n');
}

const pidsIn = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []);

function isAlive(pid) {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

function bystander() {
  const child = spawn('sleep', ['600']);
  onTestFinished(() => void child.kill());
  return child.pid;
}

test('without a sandbox, no descendant is alive when grading starts, and nothing else is ended', async () => {
  const file = join(project(), 'pids');
  const other = bystander();
  let alive = [];
  const pathLog = {
    name: 'pathLog',
    params: z.strictObject({}),
    evaluate() {
      alive = pidsIn(file).map(isAlive);
      return { passed: true, details: '' };
    },
  };
  const task = { sandbox: 'none', agent: shellAgent(escapes(file)), evaluation: [{ name: 'pathLog' }] };
  await trial(task, {}, { plugins: [{ name: 'pathLog', spiVersion: 1, evaluators: [pathLog] }] });

  expect(alive).toEqual(WAYS.map(() => false));
  expect(isAlive(other)).toBe(true);
});

test('trials in quick succession each end their own descendants', async () => {
  const file = join(project(), 'pids');
  const agent = shellAgent(`${escapes('pids')}\ncat pids >> ${file}; echo done`);
  const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
  const cwd = project({ 'task.yaml': { id: 'quick', prompt: 'Work.', sandbox: 'none', agent, evaluation } });
  const { exitCode } = await bench(['run', '--trials', '6', '--concurrency', '2'], { cwd });

  expect(exitCode).toBe(0);
  expect(pidsIn(file).map(isAlive)).toEqual(Array(6 * WAYS.length).fill(false));
});

test('the descendants of a killed bench end too', async () => {
  const file = join(project(), 'pids');
  const other = bystander();
  const agent = shellAgent(`${escapes(file)}\necho $$ >> ${file}; sleep 600`);
  const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
  const cwd = project({ 'task.yaml': { id: 'stubborn', prompt: 'Work.', sandbox: 'none', agent, evaluation } });
  const run = startBench(['run', '--trials', '1', '--workspaces-dir', project()], { cwd });
  await expect.poll(() => pidsIn(file).filter(isAlive).length, { timeout: 60_000 }).toBe(WAYS.length + 1);

  run.kill('SIGKILL');
  await run;
  await expect.poll(() => pidsIn(file).filter(isAlive), { timeout: 60_000 }).toEqual([]);
  expect(isAlive(other)).toBe(true);
});

test('a grader whose interpreter is missing is an error, not a failure', async () => {
  const evaluation = [{ name: 'command', params: { run: ['{{task_dir}}/check'] } }];
  const { result } = await trial(
    { sandbox: 'none', agent: shellAgent('true'), evaluation },
    { check: '#!/bin/sh\r\n' },
  );
  expect(result.error).toMatchObject({ code: 'grader_failed', message: expect.stringContaining('"/bin/sh\\r"') });
});
