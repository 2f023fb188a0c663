import { describe, expect, test } from 'vitest';
import { eventsAgent, eventsPlugin, shellAgent, trial } from '../../../test/support/trial.js';

const HANG = 'sleep 600';
const step = { type: 'step' };
const say = (text) => ({ type: 'text', text });
const tokens = { input: 100, cache_read: 0, cache_write: 0, output: 0, reasoning: 0 };
const usage = { type: 'usage', tokens };
const call = (id, name = 'sh', input = {}) => [
  { type: 'tool_start', id, name, input },
  { type: 'tool_end', id, status: 'completed', output: '' },
];
const turn = (id) => [step, say(`done ${id}`), ...call(id), usage];
const turns = [...'abcd'].flatMap(turn);
const prices = { mine: { input: 1000, output: 1000 } };
const run = (events, task, after = HANG, model = 'p/mine') =>
  trial({ agent: { ...eventsAgent(events, after), model }, ...task }, {}, { prices });
const called = (params, rest = {}) => ({ name: 'tool_called', params, ...rest });

test.for([
  ['max_turns', 2],
  ['max_tokens', 150],
  ['max_tokens', 200],
  ['max_usd', 0.15],
  ['max_usd', 0.2],
])('%s of %s records two turns, and loses nothing that slipped through', async ([limit, value]) => {
  const { result, events } = await run(turns, { limits: { [limit]: value } });
  expect(result).toMatchObject({ outcome: 'passed', stop_reason: limit, answer: 'done b' });
  expect(result.metrics).toMatchObject({ step_count: 2, tool_call_count: 2, cost_usd: 0.4, usage_complete: true });
  const late = events().filter((event) => event.type === 'tool_call' && event.after_limit);
  expect(late.map(({ id }) => id)).toEqual(['c', 'd']);
});

test.for([0, 3])('max_tool_calls of %s records that many', async (max_tool_calls) => {
  const { result } = await run(turns, { limits: { max_tool_calls } });
  expect(result).toMatchObject({ stop_reason: 'max_tool_calls', metrics: { tool_call_count: max_tool_calls } });
});

test('a request stops the agent before its step', async () => {
  const { result } = await run([...turn('a'), { type: 'request' }], { limits: { max_turns: 1 } });
  expect(result).toMatchObject({ stop_reason: 'max_turns', metrics: { step_count: 1 } });
});

test('a turn past the limit that never says what it used leaves the usage incomplete', async () => {
  const { result } = await run([...turn('a'), step], { limits: { max_turns: 1 } });
  expect(result.metrics).toMatchObject({ step_count: 1, usage_complete: false });
});

test('an agent that uses exactly its limits has completed', async () => {
  const { result } = await run(
    turns,
    { limits: { max_turns: 4, max_tool_calls: 4, max_tokens: 400, max_usd: 0.4 } },
    '',
  );
  expect(result).toMatchObject({ stop_reason: 'completed', answer: 'done d' });
});

test('a limit that usage does not feed is an error', async () => {
  const { result } = await run([step, { type: 'usage', tokens: null }, step], { limits: { max_tokens: 5 } });
  expect(result.error.message).toContain('limits.max_tokens cannot be enforced');
});

test.for(['max_turns', 'max_tool_calls', 'max_tokens', 'max_usd'])('%s is refused unless fed', async (limit) => {
  await expect(trial({ agent: shellAgent('true'), limits: { [limit]: 1 } })).rejects.toThrow(
    new RegExp(`limits.${limit}.*does not report`, 's'),
  );
});

test('max_usd is refused for a model with no price', async () => {
  await expect(run(turns, { limits: { max_usd: 1 } }, '', 'p/unheard-of')).rejects.toThrow('has no known price');
});

test("max_usd is an error when a harness's default model turns out to have no price", async () => {
  const [events] = eventsPlugin.harnesses;
  const harnesses = [{ ...events, name: 'costed', contract: { ...events.contract, reports_cost: true } }];
  const task = { agent: { ...eventsAgent(turns, HANG), harness: 'costed' }, limits: { max_usd: 1 } };
  const { result } = await trial(task, {}, { plugins: [{ name: 'costed', spiVersion: 1, harnesses }] });
  expect(result.error.message).toContain('limits.max_usd cannot be enforced');
});

describe('when time runs out', () => {
  const retry = { type: 'retry', source: 'provider', status: 429, message: 'slow down' };
  test.for([
    ['during retries', [step, retry], { outcome: 'error', error: { code: 'provider_rate_limit' } }],
    ['after a recovery', [retry, step], { outcome: 'timeout', error: null }],
    ['after the end', [step, say('done'), { type: 'end' }], { outcome: 'passed', stop_reason: 'completed' }],
  ])('%s', async ([, events, expected]) => {
    expect((await run(events, { limits: { timeout_seconds: 2 } })).result).toMatchObject(expected);
  });
});

describe('stop_early', () => {
  const limits = { stop_early: true };
  const answer = { name: 'answer_contains', params: { text: 'done d' } };
  test.for([
    ['a pass', [called({ tool: 'Bash', min: 2 })], 'stop_early', 'passed', 2],
    ['a required failure', [called({ tool: 'Bash', max: 2 }), answer], 'stop_early', 'failed', 3],
    ['a pass that another evaluator could undo', [called({ tool: 'Bash' }), answer], 'completed', 'passed', 4],
    ['a count that may yet pass its max', [called({ tool: 'Bash', max: 9 })], 'completed', 'passed', 4],
    ['an optional failure', [called({ tool: 'Bash', max: 0 }, { required: false }), answer], 'completed', 'passed', 4],
  ])('on %s', async ([, evaluation, stop_reason, outcome, tool_call_count]) => {
    const { result } = await run(turns, { limits, evaluation }, stop_reason === 'completed' ? '' : HANG);
    expect(result).toMatchObject({ stop_reason, outcome, metrics: { tool_call_count } });
  });

  test.for([
    [[called({ tool: 'Bash' }, { weight: 0 }), answer], 'all have weight 0'],
    [[answer], 'needs an evaluator that watches'],
  ])('is refused with nothing to decide it: %#', async ([evaluation, message]) => {
    await expect(run(turns, { limits, evaluation })).rejects.toThrow(message);
  });
});

describe('tool_called', () => {
  test('counts by canonical name and input', async () => {
    const events = [
      step,
      ...call('a', 'sh', { c: ['npm test'] }),
      ...call('b', 'sh', { c: 'ls' }),
      ...call('c', 'Agent'),
    ];
    const evaluation = [
      called({ tool: 'Task' }),
      called({ tool: 'Bash', input_pattern: '^npm t', max: 1 }),
      called({ tool: 'Bash', min: 3 }),
      called({ tool: 'Read', max: 0 }),
    ];
    const { result } = await run(events, { evaluation }, '');
    expect(result.evaluations.map(({ passed, details }) => [passed, details])).toEqual([
      [true, '1 Task call; expected at least 1'],
      [true, '1 Bash call matching /^npm t/; expected 1'],
      [false, '2 Bash calls; expected at least 3'],
      [true, '0 Read calls; expected 0'],
    ]);
  });

  test('gives up on a match that would never end', async () => {
    const evaluation = [called({ tool: 'Bash', input_pattern: '^(a+)+$' })];
    const { result } = await run([step, ...call('a', 'sh', `${'a'.repeat(99)}!`)], { evaluation }, '');
    expect(result.evaluations).toMatchObject([{ passed: false, details: expect.stringContaining('simplify') }]);
  });

  test.for([
    [{ tool: 'bash' }, 'params.tool'],
    [{ tool: 'Bash', input_pattern: '(' }, 'Invalid regular expression'],
    [{ tool: 'Bash', min: 2, max: 1 }, 'more than max'],
  ])('refuses %j', async ([params, message]) => {
    await expect(run([], { evaluation: [called(params)] })).rejects.toThrow(message);
  });

  test('is refused on a harness that reports no calls', async () => {
    const evaluation = [called({ tool: 'Bash', max: 0 })];
    await expect(trial({ agent: shellAgent('true'), evaluation })).rejects.toThrow('does not report tool calls');
  });
});

test('time that runs out while the harness retries a refusal ends as that refusal', async () => {
  const retry = { type: 'retry', source: 'provider', message: 'This was flagged for cybersecurity risk.' };
  const agent = eventsAgent([{ type: 'step' }, retry], 'sleep 60');
  const { result } = await trial({ agent, limits: { timeout_seconds: 2 } });
  expect(result).toMatchObject({ outcome: 'failed', stop_reason: 'refusal', error: null });
});
