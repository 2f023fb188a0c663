import { describe, expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';
import { loadProject } from '../src/plan/load/project.js';
import { taskFromObject } from '../src/plan/load/task.js';
import { resolvePlan } from '../src/plan/plan.js';
import { createRegistry } from '../src/plan/registry/registry.js';
import { parseSnapshot } from '../src/stages/snapshot/format.js';
import { readYaml } from '../src/system/data/yaml.js';
import { fakes } from './fake-harnesses.js';

const TASK = 'id: a\nprompt: Go.\nagent: {harness: full}\nevaluation: [{name: json_check}]\n';
const TOO_MANY = 'more than the limit of 50000 values';
const TOO_DEEP = 'nested deeper than the limit of 100 levels';

const times = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join('');
const keys = (count, indent = '') => times(count, (index) => `${indent}k${index}: 1\n`);
const nested = (depth, inner = '') => '['.repeat(depth) + inner + ']'.repeat(depth);
const task = (rest) => ({ 'task.yaml': TASK + rest });
const dataset = (name, text, rest = '') => ({ ...task(`dataset: ${name}\n${rest}`), [name]: text });

function plan(files, request = {}) {
  const cwd = project({ ...task(''), ...files });
  const query = { project: loadProject({ cwd, env: {} }), registry: createRegistry([fakes]), cwd, paths: [] };
  return resolvePlan({ ...query, flags: {}, defines: [], mock: false, ...request });
}

describe("a user's input is refused under a stated limit", () => {
  test.each([
    ['a task with 60,000 keys', () => task(keys(60_000)), TOO_MANY],
    ['a list of a million items', () => task(`tags:\n${'- a\n'.repeat(1e6)}`), TOO_MANY],
    ['a flow list of a million items', () => task(`tags: [${'a,'.repeat(1e6)}]`), TOO_MANY],
    ['a million comments', () => task('#\n'.repeat(1e6)), 'limit of 500000 YAML tokens'],
    ['deep flow YAML', () => task(`input: ${nested(200_000)}`), TOO_DEEP],
    ['deep block YAML', () => task(`input:\n ${'- '.repeat(200_000)}a`), TOO_DEEP],
    ['aliases of a long list', () => task(`input: [&a [${'1,'.repeat(100)}], ${'*a,'.repeat(999)}]`), TOO_MANY],
    ['merged aliases', () => task(`input:\n- &a\n${keys(100, '  ')}${'- <<: *a\n'.repeat(999)}`), TOO_MANY],
    ['aliases of a long text', () => task(`input: [&a ${'x'.repeat(40_000)}, ${'*a,'.repeat(999)}]`), 'characters'],
    ['aliases that deepen', () => task(`input: [&a ${nested(60)}, ${nested(60, '*a')}]`), TOO_DEEP],
    ['a thousand unknown keys', () => task(keys(1000)), 'has 800 more faults'],
    ['a deep project', () => ({ 'bench.yaml': `tasks: ${nested(200_000)}` }), TOO_DEEP],
    ['a deep bundle', () => ({ ...task('instruction_bundle: b.yaml'), 'b.yaml': nested(200_000) }), TOO_DEEP],
    ['a .env of blank lines', () => ({ '.env': '\n'.repeat(100_000) }), 'limit of 2000 lines'],
    ['a CSV of 200,000 columns', () => dataset('a.csv', `${times(200_000, (n) => `${n},`)}\n1`), 'of 16384 columns'],
    ['a deep row', () => dataset('a.jsonl', `{"a":${nested(200_000)}}`), `a.jsonl:1: is ${TOO_DEEP}`],
    ['a wide row', () => dataset('a.jsonl', `{"a":[${'1,'.repeat(60_000)}1]}`), `a.jsonl:1: has ${TOO_MANY}`],
    [
      'deep JSON in a cell',
      () => ({
        'task.yaml': `dataset: a.csv\n${TASK.replace('json_check', 'json_check, params: {assertions: "{{row.a}}"}')}`,
        'a.csv': `a\n${nested(200_000)}`,
      }),
      TOO_DEEP,
    ],
    [
      'a large task for each of many rows',
      () => dataset('a.csv', `a\n${'1\n'.repeat(10_000)}`, `input: [${'1,'.repeat(1000)}]`),
      'limit of 5000000 in all',
    ],
  ])('%s', (_name, files, message) => {
    expect(() => plan(files())).toThrow(message);
  });

  test('a deep experiment, -D value or -D path', () => {
    expect(() => plan({ 'e.yaml': nested(200_000) }, { experiment: 'e.yaml' })).toThrow(TOO_DEEP);
    expect(() => plan({}, { defines: [`agent.options.a=${nested(60_000)}`] })).toThrow(TOO_DEEP);
    expect(() => plan({}, { defines: [`agent.options${'.a'.repeat(60_000)}=1`] })).toThrow(TOO_DEEP);
  });

  test('a task object that holds itself', () => {
    const [input, problems] = [[], []];
    input.push(input);
    expect(taskFromObject({ id: 'a', input }, project(), problems)).toBeUndefined();
    expect(problems).toMatchObject([{ message: `is ${TOO_DEEP}` }]);
  });

  test('a deep snapshot', () => {
    const text = `# bench snapshot\n# format: 1\n{"answer":{"json":${nested(200_000)}}}`;
    expect(() => parseSnapshot('a.snap', text)).toThrow('nested too deeply');
  });
});

test.each([
  ['flow lists', (depth) => nested(depth, 'a')],
  ['block lists', (depth) => `${'- '.repeat(depth)}a`],
  ['block mappings', (depth) => `${times(depth, (level) => `\n${' '.repeat(level)}a:`)} b`],
])('%s may be nested exactly to the limit', (_name, text) => {
  const problems = [];
  const dir = project({ fits: text(100), over: text(101) });
  expect(JSON.stringify(readYaml(`${dir}/fits`, problems).data).match(/[[{]/g)).toHaveLength(100);
  readYaml(`${dir}/over`, problems);
  expect(problems).toMatchObject([{ message: `is ${TOO_DEEP}` }]);
});

describe("an agent's large or deep data gets a verdict", () => {
  test.each([
    ['deep', nested(200_000)],
    ['deep and wide', nested(900, `${'1,'.repeat(500_000)}1`)],
  ])('a %s answer is JSON, and its snapshot is text', async (_name, answer) => {
    const { result, read } = await trial(
      {
        workspace: { template: 'given' },
        agent: shellAgent('cat answer'),
        snapshot: true,
        evaluation: [{ name: 'json_check' }],
      },
      { 'given/answer': answer },
    );
    expect(result.evaluations).toMatchObject([{ passed: true }]);
    expect(read('snapshot.snap')).toContain('[shortened:');
  });

  test("a tool call's input is cut off below 200 levels, and the call is kept", async () => {
    const start = `{"type":"tool_start","id":"1","name":"sh","input":{"command":"ls","a":${nested(20_000)}}}`;
    const { result, events } = await trial({ agent: eventsAgent([start, { type: 'text', text: 'done' }]) });
    expect(result.outcome).toBe('passed');
    const { input } = events().find(({ type }) => type === 'tool_call');
    expect(input.command).toBe('ls');
    expect(input.a.flat(Infinity)).toEqual(['[nested deeper than the limit of 200 levels]']);
  });

  test('syntax_check takes a long YAML file, and names one that is too deep', async () => {
    const files = { 'given/long.yaml': keys(55_000), 'given/a.yaml': nested(200_000), 'given/a.js': nested(200_000) };
    const evaluation = ['long.yaml', 'a.yaml', 'a.js'].map((name) => ({
      name: 'syntax_check',
      params: { files: name },
    }));
    const { result } = await trial({ workspace: { template: 'given' }, agent: { harness: 'none' }, evaluation }, files);
    expect(result.evaluations).toMatchObject([
      { passed: true },
      { passed: false, details: expect.stringContaining(TOO_DEEP) },
      { passed: false, details: expect.stringContaining('nested too deeply') },
    ]);
  });
});
