import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PAID, paidTask, refuse, SAY_YES, SPEND_A_DOLLAR, task } from '../../cli/test/stored-run.js';
import { exported, run } from './atif-support.js';

const emit = (...events) => events.map((event) => `printf '%s\\n' '${JSON.stringify(event)}'`).join('; ');
const step = { type: 'step' };
const start = (id, input) => ({ type: 'tool_start', id, name: 'look', input });
const messages = ({ steps }) => steps.map(({ source, message }) => `${source}: ${message}`);

test('every kind of trial loads in Harbor, and what is unknown is left out', async () => {
  const tokens = { input: 1, cache_read: 20, cache_write: 300, output: 4000, reasoning: 50_000 };
  const tasks = [
    task('command', 'echo yes'),
    task('none', '', { agent: { harness: 'none' } }),
    task('function', '', { agent: { harness: 'function', options: { module: 'agent.mjs' } } }),
    task('timeout', 'sleep 60', { limits: { timeout_seconds: 1 } }),
    task('unprepared', 'true', { setup: 'agent.mjs#fail' }),
    paidTask('eventless', 'true'),
    paidTask('refused', refuse(400)),
    paidTask(
      'rich',
      [
        emit(step, { type: 'reasoning', text: 'Hm \ud83d \\ud83d' }, start('slow', 'text'), start('lost', null)),
        emit({ type: 'usage', tokens, costUsd: 0.5 }),
        'sleep 0.5',
        emit(step, { type: 'tool_end', id: 'slow', status: 'error', output: 'x'.repeat(600) }),
        SAY_YES,
      ].join('; '),
    ),
  ];
  const runDir = await run({
    ...PAID,
    ...Object.fromEntries(tasks.map((one) => [`${one.id}.task.yaml`, one])),
    'agent.mjs': 'export default () => "yes"; export function fail() { throw new Error("no") }',
  });
  const { trajectories, exitCode } = await exported(runDir);
  const of = (id) => trajectories[`${id}/default/1`];

  expect([exitCode, Object.keys(trajectories).length]).toEqual([0, tasks.length]);
  for (const id of ['command', 'function']) {
    expect(messages(of(id)).map((line) => line.trim())).toEqual(['user: Say yes.', 'agent: yes']);
    expect(Object.keys(of(id).steps[1])).toEqual(['step_id', 'source', 'message', 'extra']);
  }
  for (const id of ['none', 'eventless', 'unprepared']) expect(messages(of(id))).toEqual(['user: Say yes.']);
  expect(of('timeout').extra.outcome).toBe('timeout');
  expect(of('refused').extra).toMatchObject({ error: { code: 'provider_error' }, faults: [{ type: 'fault' }] });

  const [, first, second] = of('rich').steps;
  expect(first).toMatchObject({
    reasoning_content: 'Hm \uFFFD \\ud83d',
    metrics: {
      prompt_tokens: 321,
      cached_tokens: 20,
      completion_tokens: 54_000,
      cost_usd: 321,
      extra: { cache_creation_input_tokens: 300 },
    },
  });
  expect(first.tool_calls.map((call) => call.arguments)).toEqual([{ input: 'text' }, {}]);
  expect(first.observation.results).toEqual([
    {
      source_call_id: 'slow',
      content: 'x'.repeat(600),
      extra: expect.objectContaining({ failed: true, truncated: false }),
    },
    { source_call_id: 'lost', extra: expect.objectContaining({ status: 'unresolved' }) },
  ]);
  expect([second.message, second.metrics, second.tool_calls]).toEqual(['yes', undefined, undefined]);
  expect(of('rich').notes).toMatch(/lower bounds/);

  rmSync(join(runDir, 'trials/none/default/1/result.json'));
  appendFileSync(join(runDir, 'trials/rich/default/1/events.jsonl'), '{"ty');
  const rest = await exported(runDir);
  expect([rest.exitCode, Object.keys(rest.trajectories).length]).toEqual([1, tasks.length - 2]);
  expect(rest.skipped.map(({ reason }) => reason).join()).toMatch(/has not finished.*cannot be read/);
});

test('a healed trial stays the first attempt, with its hops beside it', async () => {
  const heal = { agent: { options: { script: `${SPEND_A_DOLLAR}; ${SPEND_A_DOLLAR}; ${SAY_YES}` } } };
  const runDir = await run({ ...PAID, 'task.yaml': { ...paidTask('a', SPEND_A_DOLLAR), heal } }, ['--heal']);
  const { trajectories } = await exported(runDir);

  expect(trajectories['a/default/1']).toMatchObject({
    final_metrics: { total_cost_usd: 1 },
    extra: {
      outcome: 'failed',
      standing: 'healed',
      healing: { trajectories: ['healing/1/trajectory.json', 'healing/2/trajectory.json'] },
    },
  });
  expect(trajectories['a/default/1/healing/2']).toMatchObject({
    final_metrics: { total_cost_usd: 2 },
    extra: { kind: 'repair', outcome: 'passed' },
  });
});
