import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { loadProject } from '../src/plan/load/project.js';
import { resolvePlan } from '../src/plan/plan.js';
import { createRegistry } from '../src/plan/registry/registry.js';
import { folderId } from '../src/spec/schema/scalars.js';
import { fakes } from './fake-harnesses.js';

const registry = createRegistry([fakes]);
const evaluation = [{ name: 'answer_contains', params: { text: 'x' } }];

function plan(experiment, { env = {}, ...request } = {}) {
  const cwd = project({
    'task.yaml': { id: 'a', prompt: 'Do it.', agent: { harness: 'full' }, evaluation },
    'e.yaml': { id: 'e', ...experiment },
  });
  const asked = { cwd, paths: [], experiment: 'e.yaml', flags: {}, defines: [], mock: false, ...request };
  return resolvePlan({ project: loadProject({ cwd, env }), registry, ...asked });
}

const namesOf = (key, values, request) => plan({ matrix: { [key]: values } }, request).arms;

test('a matrix is crossed with the arms and the flags, less what it excludes', () => {
  const experiment = {
    arms: [{ id: 'bare' }, { id: 'told', agent: { system_prompt: 'Be brief.' } }],
    matrix: { 'agent.variant': ['low', 'high'], exclude: [{ arm: 'told', 'agent.variant': 'low' }] },
  };
  const { arms, tasks, matrix } = plan(experiment, { flags: { model: ['a/b', 'c'] } });
  expect(arms).toEqual(['bare_low_a-b', 'bare_low_c', 'bare_high_a-b', 'bare_high_c', 'told_high_a-b', 'told_high_c']);
  expect(tasks[4].agent).toMatchObject({ system_prompt: 'Be brief.', variant: 'high', model: 'a/b' });
  expect(matrix.factors.map(({ key }) => key)).toEqual(['arm', 'agent.variant', 'agent.model']);
  expect(plan(experiment, { flags: { variant: ['low'] } }).arms).toEqual(['bare_low']);
});

test('an id is readable, and stays when other values are added', () => {
  expect(namesOf('limits.timeout_seconds', [60, null])).toEqual(['timeout-seconds-60', 'timeout-seconds-unset']);
  expect(namesOf('agent', [{ model: 'm', variant: 'low' }, { allowed_tools: ['Read', 'Glob'] }])).toEqual([
    'm-low',
    'allowed-tools-Read-Glob',
  ]);
  const long = 'word '.repeat(50);
  expect(namesOf('agent.system_prompt', ['x', long])[1]).toBe(namesOf('agent.system_prompt', [long])[0]);
});

test('ids are distinct folder names in any letter case, and hold no secret', () => {
  const ids = namesOf('agent.model', ['a/b', 'a-b', 'A_B', '../..', '模型', '模式', 'x'.repeat(300), 'x'.repeat(301)]);
  expect(new Set(ids.map((id) => folderId.parse(id).toLowerCase())).size).toBe(8);
  const prompts = ['Use my_secret_value', 'See https://me:hunter2@example.com/a?key=1'];
  expect(namesOf('agent.system_prompt', prompts, { env: { MY_TOKEN: 'my_secret_value' } })).toEqual([
    'system-prompt-Use-redacted-MY-TOKEN',
    'system-prompt-See-example.com-a',
  ]);
});

const MODELS = { 'agent.model': ['a', 'b'] };
const HUGE = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`agent.options.o${index}`, [1, 2]]));

test.each([
  [/e\.yaml:4.*did you mean "model"/s, { matrix: { 'agent.modle': ['a'] } }],
  ['must be a list', { matrix: { 'agent.model': 'a' } }],
  ['has the value "a" twice', { matrix: { 'agent.model': ['a', 'a'] } }],
  ['has no setting', { matrix: {} }],
  ['cannot vary', { matrix: { pass_score: [0.5, 1] } }],
  ['agent.model has no value "c"', { matrix: { ...MODELS, exclude: [{ 'agent.model': 'c' }] } }],
  ['"model" is not in the matrix', { matrix: { ...MODELS, exclude: [{ model: 'a' }] } }],
  ['no arm that exclude leaves in', { matrix: { 'agent.model': ['a'], exclude: [{ 'agent.model': 'a' }] } }],
  ['arm x sets it too', { matrix: MODELS, arms: [{ id: 'x', agent: { model: 'c' } }] }],
  ['-D agent.model sets it too', { matrix: MODELS }, { defines: ['agent.model=c'] }],
  ["the matrix's agent.model sets it too", { matrix: { ...MODELS, agent: [{ model: 'c' }] } }],
  ['makes 1,099,511,627,776 arms, and the limit is 1,000', { matrix: HUGE }],
])('a matrix is refused with %s', (message, experiment, request = {}) => {
  expect(() => plan(experiment, request)).toThrow(message);
});
