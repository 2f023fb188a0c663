import { setImmediate } from 'node:timers/promises';
import { Redactor } from '@bench/core/records';
import { expect, test } from 'vitest';
import { outlinePlan } from '../src/outline.js';
import { runPool } from '../src/pool.js';
import { trialsOf } from '../src/trials.js';

function* endless(taken = { count: 0 }) {
  while (true) yield ++taken.count;
}

test('arms are interleaved, and each round ends before the next begins', () => {
  const tasks = ['x', 'y'].flatMap((arm) => ['a', 'b'].map((id) => ({ id, arm })));
  const order = [...trialsOf({ trials: 2, tasks })].map(({ task, number }) => `${task.id}${task.arm}${number}`);
  expect(order).toEqual(['ax1', 'ay1', 'bx1', 'by1', 'ax2', 'ay2', 'bx2', 'by2']);
});

test('the pool fills to its size and no further, and does each item once', async () => {
  const done = [];
  let running = 0;
  let most = 0;
  await runPool([1, 2, 3, 4, 5, 6, 7].values(), { size: 3 }, async (item) => {
    most = Math.max(most, ++running);
    await setImmediate();
    running--;
    done.push(item);
  });
  expect(most).toBe(3);
  expect(done).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test('items are taken as needed, and none starts after an abort', async () => {
  const controller = new AbortController();
  const taken = { count: 0 };
  const started = [];
  await runPool(endless(taken), { size: 2, signal: controller.signal }, async (item) => {
    started.push(item);
    if (item === 5) controller.abort();
    await setImmediate();
  });
  expect(started).toEqual([1, 2, 3, 4, 5]);
  expect(taken.count).toBeLessThanOrEqual(7);
});

test('work that throws cancels the rest, which end before the error is thrown', async () => {
  const ended = [];
  const pool = runPool(endless(), { size: 3 }, async (item, signal) => {
    if (item === 3) throw new Error('disk full');
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    await setImmediate();
    ended.push(item);
  });
  await expect(pool).rejects.toThrow('disk full');
  expect(ended).toEqual([1, 2]);
});

test("an arm's settings name the tasks only where they differ", () => {
  const task = (id, agent, origins) => ({
    id,
    arm: 'x',
    min_pass_rate: 1,
    agent: { harness: 'h', options: {}, ...agent },
    limits: { timeout_seconds: 60 },
    network: { mode: 'closed' },
    origins: { 'agent.harness': { layer: 'arm x' }, ...origins },
  });
  const tasks = [task('a'), task('b', { model: 'm' }, { 'agent.model': { layer: 'task' } })];
  expect(outlinePlan({ trials: 1, arms: ['x'], tasks }, new Redactor([])).arms[0].settings).toEqual({
    network: [{ value: 'closed', layer: 'default' }],
    'agent.harness': [{ value: 'h', layer: 'arm x' }],
    'agent.model': [{ value: 'm', layer: 'task', tasks: ['b'] }],
    'limits.timeout_seconds': [{ value: 60, layer: 'default' }],
  });
});
