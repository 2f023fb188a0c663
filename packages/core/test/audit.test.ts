import { describe, expect, test } from 'vitest';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';
import { productSorter } from '../src/stages/audit/reads/categories.js';
import { audited, sh, tool } from './audit-support.js';
import { repository } from './repository.js';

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

const SEALED = { sandbox: 'bubblewrap', network: 'closed' };
const NEVER = 'cat @/task/solution/answer.txt @/stores/earlier/data.txt @/results/earlier/result.json';

test('what no profile allows contaminates, even beside an opaque command', async () => {
  const { policy } = await audited([NEVER, 'node -v'], { profile: 'all', policy: { observe: 'events' } });
  expect(policy).toMatchObject({ validity: 'contaminated', opaque_shell_commands: ['node -v'] });
  expect(categoriesOf(policy.disallowed_reads)).toEqual(['hidden_material', 'prior_stores', 'adjacent_attempts']);
});

test.for(['events', 'syscalls'])('a read that the sandbox masks is an attempt, observing %s', async (observe) => {
  const { result, policy } = await audited(NEVER, { ...SEALED, profile: 'all', policy: { observe } });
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
  [['cat notes.txt'], 'with something forbidden in view, and no trace'],
  [['cat "unclosed'], 'Call 1 (Bash)'],
  [[`echo ${'$('.repeat(5000)}`], 'Call 1 (Bash)'],
  [[{ name: 'WebFetch' }], 'used the web, and the network was open'],
])('unauditable %#', async ([calls, reason]) => {
  expect((await audited(calls, { policy: { observe: 'events' } })).policy).toMatchObject({
    validity: 'unauditable',
    reason: expect.stringContaining(reason),
  });
});

test('with nothing forbidden in view and a closed network, any call is clean', async () => {
  const calls = ['node -v', { name: 'mcp__files__open' }, { name: 'Agent' }];
  expect((await audited(calls, { ...SEALED, profile: 'all' })).policy).toMatchObject({
    validity: 'clean',
    observed: 'events',
  });
});

test.for([
  ['a profile that forbids the source', {}],
  ['a readable solution', { profile: 'all', sandbox: { use: 'bubblewrap', readable: ['solution/answer.txt'] } }],
  ['readable results', { profile: 'all', sandbox: { use: 'bubblewrap', readable: ['../results'] } }],
  ['readable workspaces', { profile: 'all', sandbox: { use: 'bubblewrap', readable: ['../workspaces'] } }],
])('with %s, system calls are observed by default', async ([, task]) => {
  expect((await audited('node -v', { ...SEALED, ...task })).policy).toMatchObject({
    validity: 'clean',
    observed: 'syscalls',
  });
});

test('on an open network no command is clean, traced or not', async () => {
  expect((await audited('node -v', { sandbox: 'bubblewrap', network: 'open' })).policy).toMatchObject({
    observed: 'syscalls',
    reason: 'Call 1 (Bash) ran a command, and the network was open.',
  });
});

test('a harness that reports no calls is unauditable, unless its network is closed or it runs no agent', async () => {
  const validityOf = async (task) => (await trial(task)).result.policy.validity;
  expect(await validityOf({ agent: shellAgent('echo done'), policy: { observe: 'syscalls' } })).toBe('unauditable');
  expect(await validityOf({ agent: shellAgent('echo done'), network: 'closed' })).toBe('clean');
  expect(await validityOf({ agent: { harness: 'none' }, sandbox: 'none' })).toBe('clean');
});

describe('the checkout behind a git workspace', () => {
  const copying = async (file, more = () => ({})) => {
    const { repo } = repository({ 'node_modules/tool/index.js': 'installed' });
    const task = { workspace: { git: { repo, ref: 'asked' } }, agent: shellAgent(`cat ${repo}/${file}; echo ' done'`) };
    return (await trial({ ...task, ...more(repo) })).result;
  };

  test('is hidden', async () => {
    const { answer, policy } = await copying('fix.txt', () => ({ network: 'closed' }));
    expect([answer, policy.validity]).toEqual([' done\n', 'clean']);
  });

  test.for([
    ['with no sandbox', () => ({ sandbox: 'none' })],
    ['when it is readable', (repo) => ({ network: 'closed', sandbox: { readable: [repo] } })],
    ['when it is policy.root', (repo) => ({ network: 'closed', policy: { root: repo } })],
  ])('contaminates %s', async ([, more]) => {
    const { answer, policy } = await copying('fix.txt', more);
    expect(answer).toBe('the answer done\n');
    expect(policy).toMatchObject({ validity: 'contaminated', disallowed_reads: [{ category: 'hidden_material' }] });
  });

  test.for([
    ['asked', 'unauditable'],
    ['main', 'clean'],
  ])('as a worktree at %s, leaves the trial %s', async ([ref, validity]) => {
    const workspace = { git: { repo: repository().repo, ref, worktree: true } };
    const { result } = await trial({ workspace, network: 'closed', agent: shellAgent('git show main:fix.txt') });
    expect([result.answer, result.policy.validity]).toEqual(['the answer', validity]);
  });

  test('does not include its installed packages', async () => {
    const { answer, policy } = await copying('node_modules/tool/index.js', (repo) => ({
      network: 'closed',
      sandbox: { readable: [repo] },
    }));
    expect([answer, policy.validity]).toEqual(['installed done\n', 'clean']);
  });
});

test("a bundle's skill is supplied, and read when its file is", async () => {
  const { policy } = await audited('cat .agent/skills/*/SKILL.md', {
    ...SEALED,
    profile: 'all',
    instruction_bundle: 'bundle.yaml',
  });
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
