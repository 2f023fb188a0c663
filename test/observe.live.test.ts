import { scriptedModel } from '@bench/mock-model';
import { expect, test } from 'vitest';
import { observed, studied } from '../packages/core/test/observe-support.js';
import { AGENTS, agentPlugins as plugins } from './support/agents.js';
import { EVERY_CASE } from './support/cases.js';
import { trial } from './support/trial.js';

const bash = (command) => ({ tool: 'Bash', input: { command } });

// Two harnesses also run with no sandbox. Claude Code is one, since it has a user of its own under root.
const unconfined = EVERY_CASE ? AGENTS : ['claude-code', 'pi'];
const confined = AGENTS.filter((harness) => EVERY_CASE || harness !== 'opencode');
const cases = [
  ...confined.map((harness) => [harness, 'bubblewrap']),
  ...unconfined.map((harness) => [harness, 'none']),
];

test.for(cases)('%s under %s: only its reads are kept, and max_turns stops it', async ([harness, sandbox]) => {
  const { root, policy } = studied(['a', 'b', 'searched/c']);
  // Codex has no search tool: its agent runs rg in a shell.
  const search = (tool, pattern) =>
    harness === 'codex' ? bash('true') : { tool, input: { pattern, path: `${root}/searched` } };
  const mock = [
    search('Grep', 'text'),
    search('Glob', '*'),
    bash(`python3 -c "open('${root}/a')"; ln -s ${root}/b l; cat l; unlink l`),
    bash(`node ${root}/product.mjs > out`),
    bash('sleep 600'),
  ];
  const evaluation = [{ name: 'command', params: { run: ['grep', 'product ran', 'out'] } }];
  const task = { agent: { harness }, policy, sandbox, mock, evaluation, limits: { max_turns: 4 } };
  const { result, dir, events } = await trial(task, {}, { plugins, mockLlm: scriptedModel });
  expect(result).toMatchObject({ outcome: 'passed', stop_reason: 'max_turns', answer: '' });
  const tool_counts = harness === 'codex' ? { Bash: 4 } : { Grep: 1, Glob: 1, Bash: 2 };
  expect(result.metrics).toMatchObject({ step_count: 4, tool_counts, unknown_event_count: 0 });
  expect(result.metrics.tokens.total).toBeGreaterThanOrEqual(480);
  expect(events().filter(({ type }) => type === 'step')).toHaveLength(4);
  expect(result.provenance.harness_version).toMatch(/^\d+\.\d+/);
  if (harness !== 'codex')
    expect(events()).toContainEqual(expect.objectContaining({ name: 'Grep', status: 'completed' }));
  expect(observed(dir, root)).toMatchObject({ read: ['a', 'b'], tried: [], gap: undefined });
});

test('reads are seen inside the sandbox that Codex nests in bubblewrap', async () => {
  const { root, policy } = studied(['a']);
  const mock = [bash(`node ${root}/product.mjs; f=${root}/a; cat $f; touch made`), { say: 'done' }];
  const task = { agent: { harness: 'codex', permission_mode: 'plan' }, policy, sandbox: 'bubblewrap', mock };
  const { result, dir, read } = await trial(task, {}, { plugins, mockLlm: scriptedModel });
  expect(result.outcome).toBe('passed');
  expect(read('changes.patch')).toBe('');
  expect(observed(dir, root)).toMatchObject({ read: ['a'], tried: [], gap: undefined });
});
