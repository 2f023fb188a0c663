import { scriptedModel } from '@bench/mock-model';
import { expect, test } from 'vitest';
import { agentPlugins as plugins } from './support/agents.js';
import { trial } from './support/trial.js';

const bash = (command) => ({ tool: 'Bash', input: { command } });
const made = (...expected_files) => [{ name: 'file_exists', params: { expected_files } }];
const mock = [bash('touch one'), bash('touch two'), bash('sleep 600'), { say: 'done' }];

const run = (harness, task) =>
  trial({ agent: { harness }, mock, evaluation: made('one'), ...task }, {}, { plugins, mockLlm: scriptedModel });

test('an agent that uses all that its limits allow has completed', async () => {
  const limits = { max_turns: 2, max_tool_calls: 1, max_tokens: 240, max_usd: 1 };
  const { result } = await run('pi', { limits, mock: [bash('touch one'), { say: 'done' }] });
  expect(result).toMatchObject({ outcome: 'passed', stop_reason: 'completed', answer: 'done' });
});

const costly = [bash('touch one'), { ...bash('touch two'), usage: { input: 10_000_000 } }, bash('sleep 600')];

test.for([
  ['max_tool_calls', { limits: { max_tool_calls: 2 } }, 2],
  ['max_tokens', { limits: { max_tokens: 1000 }, mock: costly }, 2],
  ['max_usd', { limits: { max_usd: 1 }, mock: costly }, 2],
  [
    'stop_early',
    {
      limits: { stop_early: true },
      evaluation: [{ name: 'tool_called', params: { tool: 'Bash', input_pattern: 'touch two' } }],
    },
    2,
  ],
])('pi stops at %s', async ([stop_reason, task, tool_call_count]) => {
  const { result } = await run('pi', task);
  expect(result).toMatchObject({ outcome: 'passed', stop_reason, metrics: { tool_call_count } });
});
