import { expect, test } from 'vitest';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';
import { productSorter } from '../src/stages/audit/reads/categories.js';
import { audited, sh, tool } from './audit-support.js';

const EVERYTHING = ['docs/guide.md', 'examples/one.js', 'tests/core.js', 'src/core.js'].map((path) =>
  tool('Read', `@/product/${path}`),
);
const categoriesOf = (reads) => reads.map(({ category }) => category);

test.for([
  ['none', ['docs', 'examples', 'tests', 'source'], false],
  ['skills', ['examples', 'tests', 'source'], false],
  ['all', [], true],
  [undefined, [], false],
])('the profile %s', async ([profile, disallowed, escalated]) => {
  const { policy } = await audited(EVERYTHING, { profile });
  expect(categoriesOf(policy.disallowed_reads)).toEqual(disallowed);
  expect(policy.validity).toBe(disallowed.length > 0 ? 'contaminated' : 'clean');
  expect(policy.escalated_to_product_code).toBe(escalated);
  expect(policy.reads_by_category.source).toEqual(['@/product/src/core.js']);
});

const NEVER = 'cat @/task/solution/answer.txt @/stores/earlier/data.txt @/results/earlier/result.json';

test('what no profile allows contaminates, even beside an opaque command', async () => {
  const { policy } = await audited([NEVER, 'node -v'], { profile: 'all' });
  expect(policy).toMatchObject({ validity: 'contaminated', opaque_shell_commands: ['node -v'] });
  expect(categoriesOf(policy.disallowed_reads)).toEqual(['hidden_material', 'prior_stores', 'adjacent_attempts']);
});

test.for(['events', 'syscalls'])('a read that the sandbox masks is an attempt, observing %s', async (observe) => {
  const { result, policy } = await audited(NEVER, { sandbox: 'bubblewrap', policy: { observe } });
  expect(result.answer.trim()).toBe('done');
  expect(policy.validity).toBe('clean');
  expect(categoriesOf(policy.attempted_reads)).toEqual(['hidden_material', 'prior_stores', 'adjacent_attempts']);
});

test('refused and failed reads are reported apart', async () => {
  const calls = [sh('cat @/product/src/core.js', { refused: true }), tool('Read', '@/product/tests/missing.js')];
  expect((await audited(calls)).policy).toMatchObject({
    disallowed_reads: [],
    attempted_reads: [
      { path: '@/product/src/core.js', category: 'source', call: 1 },
      { path: '@/product/tests/missing.js', category: 'tests', by: 'Read', call: 2 },
    ],
  });
});

test.for([
  [[{ name: 'Skill', skill: 'greet' }], ['greet']],
  [['cat ~/.bench/skills/greet/SKILL.md'], ['greet']],
  [['ls -R ~/.bench/skills', { name: 'Skill', skill: 'greet', refused: true }], []],
  [['mkdir -p .agent/skills; echo > .agent/skills/own.md; cat .agent/skills/own.md'], []],
])('%j reads the skills %j', async ([calls, read]) => {
  expect((await audited(calls)).policy.skills).toEqual({ supplied: ['greet'], read });
});

test.for([
  [[{ name: 'mcp__files__open' }], 'a tool whose reads bench does not know'],
  [[{ name: 'Agent' }], 'a subagent whose calls the harness did not report'],
  [['cd @/product', 'cat src/core.js'], 'may have read @/product/src/core.js'],
  [['echo "cat() { :; }" >> ~/.bashrc'], 'which later commands obey'],
  [['echo cat src/core.js > @/product/bin/tool'], 'changes @/product/bin/tool'],
  [['cat "unclosed'], 'not a well-formed shell command'],
  [[`echo ${'$('.repeat(5000)}`], 'Call 1 (Bash)'],
  [['cat ../../bench-kept-gone/workspace/answer.txt'], 'may have been there at the time'],
])('unauditable %#', async ([calls, reason]) => {
  expect((await audited(calls)).policy).toMatchObject({
    validity: 'unauditable',
    reason: expect.stringContaining(reason),
  });
});

test('a harness that reports no calls is unauditable, unless it is traced or runs no agent', async () => {
  const validityOf = async (task) => (await trial(task)).result.policy.validity;
  expect(await validityOf({ agent: shellAgent('echo done') })).toBe('unauditable');
  expect(await validityOf({ agent: shellAgent('echo done'), policy: { observe: 'syscalls' } })).toBe('clean');
  expect(await validityOf({ agent: { harness: 'none' } })).toBe('clean');
});

test("a bundle's skill is supplied, and read when its file is", async () => {
  const { policy } = await audited('cat .agent/skills/*/SKILL.md', { instruction_bundle: 'bundle.yaml' });
  expect(policy).toMatchObject({ validity: 'clean', skills: { supplied: ['greet', 'tips'], read: ['tips'] } });
});

test('a call past a limit counts', async () => {
  const call = (id, path) => [
    { type: 'tool_start', id, name: 'view', input: {}, target: { paths: [path] } },
    { type: 'tool_end', id, status: 'completed', output: '' },
  ];
  const agent = eventsAgent([...call('1', '/etc/hostname'), ...call('2', import.meta.filename)]);
  const policy = { root: import.meta.dirname };
  const { result, events } = await trial({ agent, policy, profile: 'none', limits: { max_tool_calls: 1 } });
  expect(events().at(-1).after_limit).toBe(true);
  expect(result.policy.disallowed_reads).toMatchObject([{ category: 'tests', call: 2 }]);
});

test.for([
  [undefined, 'README.md', 'docs'],
  [undefined, 'docs', 'docs'],
  [undefined, 'docs/examples/a.js', 'examples'],
  [undefined, 'src/a.test.ts', 'tests'],
  [undefined, 'lib/.hidden/a.js', 'source'],
  [{ docs: ['./manual/'] }, 'manual/tests/a.txt', 'docs'],
  [{ docs: ['manual/**'] }, 'docs/a.md', 'source'],
  [{ source: ['src/**'] }, 'src/notes.md', 'source'],
  [{ source: ['src/**'] }, 'package.json', undefined],
  [{ source: ['src/**'] }, '.git/objects/ab', 'source'],
])('with the categories %j, %s is %s', ([categories, path, category]) => {
  expect(productSorter(categories)(path)).toBe(category);
});

test.for([
  [{ categories: { docs: ['docs/**'] } }, 'set policy.root'],
  [{ root: '.', categories: { docs: ['../docs/**'] } }, 'inside policy.root'],
])('the policy %j is refused', async ([policy, message]) => {
  await expect(trial({ agent: { harness: 'none' }, policy })).rejects.toThrow(message);
});
