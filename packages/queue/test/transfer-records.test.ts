// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readResult } from '@bench/core/records';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { Link, project, ROOT } from '../../../test/support/project.js';
import { addSubmodule, commitWithLfs, hasLfs } from '../../core/test/repository.js';
import { coordinator, lasting, runAway, says, shell, task, worker } from './transfer-support.js';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], { cwd, encoding: 'utf8' });

function commit(cwd, message) {
  if (!existsSync(join(cwd, '.git'))) git(cwd, 'init', '-q', '--initial-branch=main');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', message);
}

/** The results, which are the same here and on a worker, as the patches and the names of the files are. */
async function bothWays(cwd, options) {
  const from = await coordinator(cwd, options);
  const here = await from.runHere();
  const there = await runAway(from, options);
  const stored = (trial) => ({
    result: lasting({ result: readResult(trial.trialDir) }),
    files: readdirSync(trial.trialDir, { recursive: true }).sort(),
    patch: readFileSync(join(trial.trialDir, 'changes.patch'), 'utf8'),
  });
  expect(there.map(stored)).toEqual(here.map(stored));
  return there.map(({ result }) => result);
}

const outcomes = (results) => results.map(({ outcome, error }) => error?.message ?? outcome);

test('a template, hidden files, a hook with its imports and programs all arrive, and the checkout is recorded', async () => {
  const cwd = project({
    'package.json': '{"type": "module"}',
    'lib/words.js': "import tail from 'tail'; export const word = 'seed' + tail;",
    'node_modules/tail': new Link('.store/tail/node_modules/tail'),
    'node_modules/.store/tail/node_modules/tail/package.json': '{"dependencies": {"end": "1"}}',
    'node_modules/.store/tail/node_modules/tail/index.js': "module.exports = require('end');",
    'node_modules/.store/tail/node_modules/end/index.js': "module.exports = 'ed';",
    'tasks/.runners/x/node_modules/runner/run.js': "require('other');",
    'tasks/.runners/x/node_modules/other/index.js': "require('node:fs').statSync('check.sh');",
    'tasks/a/setup.js': `import { writeFileSync } from 'node:fs'; import { word } from '../../lib/words.js';
      export default () => writeFileSync('seed', word);`,
    'tasks/a/agent.sh': '#!/bin/sh\n./run.sh; cat seed alias; stat -c %a locked; ls -d empty* .git; echo new > made',
    'tasks/a/workspace/run.sh': '#!/bin/sh\necho ran',
    'tasks/a/workspace/locked': 'x',
    'tasks/a/workspace/.git/HEAD': 'of the template',
    [`tasks/a/workspace/empty/${'é'.repeat(120)}`]: 'long',
    'tasks/a/workspace/alias': new Link('locked'),
    'tasks/a/hidden/check.sh': 'test -f made',
    'tasks/a/task.yaml': task({
      agent: { harness: 'command', options: { run: ['{{task_dir}}/agent.sh'] } },
      workspace: { template: 'workspace' },
      setup: 'setup.js',
      evaluation: [
        { name: 'command', params: { run: ['sh', 'check.sh'], files: 'hidden' } },
        { name: 'command', params: { run: ['node', '{{task_dir}}/../.runners/x/node_modules/runner/run.js'] } },
      ],
    }),
  });
  chmodSync(join(cwd, 'tasks/a/workspace/locked'), 0o444);
  commit(cwd, 'Begin');
  writeFileSync(join(cwd, 'untracked'), '');
  const [result] = await bothWays(cwd);
  expect(outcomes([result])).toEqual(['passed']);
  expect(result.answer.trim()).toBe('ran\nseededx444\n.git\nempty');
  expect(result.provenance.repository).toEqual({ commit: git(cwd, 'rev-parse', 'HEAD').trim(), dirty: true });
});

test('a project that is reached by a link arrives', async () => {
  const top = project({ 'real/a/task.yaml': task({ workspace: { template: 'w' } }), 'real/a/w/x': 'x' });
  symlinkSync(join(top, 'real'), join(top, 'linked'));
  expect(outcomes(await bothWays(top, { paths: ['linked/a'] }))).toEqual(['passed']);
});

test('a commit travels alone, and a worktree with its history', async () => {
  const of = (id, worktree) =>
    task({
      id,
      workspace: { git: { repo: '../repo', ref: 'main', worktree } },
      agent: shell('git log --format=%s; git tag; echo 3 > file; echo ok'),
    });
  const cwd = project({ 'repo/file': '1', 'tasks/a.task.yaml': of('a', false), 'tasks/b.task.yaml': of('b', true) });
  commit(join(cwd, 'repo'), 'one');
  git(join(cwd, 'repo'), 'tag', '-am', 'tagged', 'v1');
  writeFileSync(join(cwd, 'repo/file'), '2');
  commit(join(cwd, 'repo'), 'two');
  const results = await bothWays(cwd);
  expect(results.map(({ answer }) => answer.trim())).toEqual(['two\nok', 'two\none\nv1\nok']);
});

test.skipIf(!hasLfs && !process.env.CI)('submodules and LFS files travel with the commit', async () => {
  const of = (id, worktree) =>
    task({
      id,
      workspace: { git: { repo: '../repo', worktree } },
      agent: shell('cat top.bin sub/sub.bin; git status --short; echo ok | tee -a sub/sub.bin'),
    });
  const cwd = project({
    'repo/top.bin': 'top\n',
    'tasks/a.task.yaml': of('a', false),
    'tasks/b.task.yaml': of('b', true),
  });
  addSubmodule(commitWithLfs(join(cwd, 'repo')), commitWithLfs(project({ 'sub.bin': 'sub\n' })), 'sub');
  git(join(cwd, 'repo/sub'), 'lfs', 'fetch');
  const results = await bothWays(cwd);
  expect(results.map(({ answer }) => answer.trim())).toEqual(['top\nsub\nok', 'top\nsub\nok']);
});

test('healing hops run on the worker', async () => {
  const cwd = project({
    'mend.sh': '#!/bin/sh\ntouch mended',
    'task.yaml': task({
      evaluation: [{ name: 'file_exists', params: { expected_files: ['mended'] } }],
      heal: { enabled: true, agent: { options: { run: ['{{task_dir}}/mend.sh'] } } },
    }),
  });
  const [result] = await bothWays(cwd);
  expect([result.outcome, result.healing.status]).toEqual(['failed', 'healed']);
});

function example(name) {
  const cwd = project();
  cpSync(join(ROOT, 'examples', name), cwd, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  return cwd;
}

test('the example of function agents, with its judge and baselines', async () => {
  const defines = ['agent={harness: function, options: {module: ../src/agents.mjs, export: handle}}'];
  const cwd = example('agents');
  writeFileSync(join(cwd, 'one.yaml'), 'id: one\ntasks: [tasks]\narms: [{id: function}]');
  const results = await bothWays(cwd, { experiment: 'one.yaml', defines, mock: true });
  expect(results.map(({ outcome, snapshot }) => [outcome, snapshot.status])).toEqual(
    Array(3).fill(['passed', 'matched']),
  );
});

test('a first baseline reaches the coordinator, and later trials of any worker are held against it', async () => {
  const agent = shell(
    '[ $BENCH_TRIAL = 3 ] && echo other; echo ok; printf "\\140\\140\\140yaml\\noutcome: success\\n\\140\\140\\140\\n"',
  );
  const from = await coordinator(project({ 'task.yaml': task({ agent, snapshot: true, report: {} }) }));
  const [one] = from.tasks;
  const { run } = await worker(await from.pack(), { env: { CI: 'true' } });
  const sent = [await run(one, 3), await run(one, 1), await run(one, 2)];
  const baseline = join(from.cwd, '__snapshots__/a/default.snap');
  expect(existsSync(baseline)).toBe(false);

  const first = await from.receive(one, sent[1]);
  const same = await from.receive(one, sent[2]);
  const other = await from.receive(one, sent[0]);
  expect(readFileSync(baseline)).toEqual(readFileSync(join(first.trialDir, 'snapshot.snap')));
  expect([first, same, other].map(({ result }) => [result.outcome, result.snapshot.status])).toEqual([
    ['passed', 'saved'],
    ['passed', 'matched'],
    ['failed', 'regressed'],
  ]);
  expect(readResult(other.trialDir)).toEqual(other.result);
  expect(other.result.snapshot.diff).toContain('other');
  expect(JSON.stringify(other.result.self_report)).toContain('It claims success, and the trial failed.');
});

test("resume, regrade and snapshot update take a worker's trial as their own", async () => {
  const agent = shell('cat file; echo {{task_dir}} {{task_dir}}/x $PWD; echo new > file');
  const written = (evaluation) => task({ agent, evaluation, snapshot: true, workspace: { template: 'w' } });
  const cwd = project({ 'w/file': 'ok', 'task.yaml': written(says('ok')) });
  const { run_dir } = JSON.parse((await bench(['run', '--trials', '1', '--json'], { cwd })).stdout);
  const trialDir = join(run_dir, 'trials/a/default/1');
  const [sent] = await runAway(await coordinator(cwd));
  rmSync(trialDir, { recursive: true });
  cpSync(sent.trialDir, trialDir, { recursive: true });

  expect((await bench(['run', '--resume', run_dir], { cwd })).exitCode).toBe(0);
  const evaluation = [{ name: 'command', params: { run: ['grep', 'new', 'file'] } }];
  writeFileSync(join(cwd, 'task.yaml'), JSON.stringify(written(evaluation)));
  expect((await bench(['regrade', run_dir], { cwd })).exitCode).toBe(0);
  expect(readResult(trialDir)).toMatchObject({
    trial_id: sent.result.trial_id,
    evaluations: [{ name: 'command', passed: true }],
    snapshot: { status: 'matched' },
  });
  rmSync(join(cwd, '__snapshots__'), { recursive: true });
  expect((await bench(['snapshot', 'update'], { cwd })).exitCode).toBe(0);
  expect(readFileSync(join(cwd, '__snapshots__/a/default.snap'))).toEqual(
    readFileSync(join(trialDir, 'snapshot.snap')),
  );
});

test("a baseline that is missing under the coordinator's CI fails the trial", async () => {
  const cwd = project({ 'task.yaml': task({ snapshot: true }) });
  const [{ result }] = await runAway(await coordinator(cwd, { env: { CI: 'true' } }));
  expect([result.outcome, result.snapshot.status]).toEqual(['failed', 'missing']);
});

test("keys are the worker's, and stay out of the evidence", async () => {
  const agent = { ...shell('echo "$MY_TOKEN"; echo "${#MY_TOKEN}"'), env: ['MY_TOKEN'] };
  const cwd = project({ '.env': 'MY_TOKEN=of-the-coordinator', 'task.yaml': task({ agent, evaluation: says('13') }) });
  const [{ result }] = await runAway(await coordinator(cwd), { env: { MY_TOKEN: 'of-the-worker' } });
  expect([result.outcome, result.answer.trim()]).toEqual(['passed', '[redacted:MY_TOKEN]\n13']);
});

const NEIGHBOURS = {
  'tasks/b/answer': 'of b',
  'tasks/notes': 'harmless',
  'tasks/b.task.yaml': task({ id: 'b', solution: 'b' }),
};

test("the sandbox hides the plan's other tasks, and the rest of the worker's folder", async () => {
  const look = 'd=${0%/*}; cat $d/notes $d/b/answer $d/b.task.yaml; ls ${d%/trees/*} ${d%/trees/*}/evidence; echo ok';
  const cwd = project({
    ...NEIGHBOURS,
    'tasks/look.sh': `#!/bin/sh\n${look}`,
    'tasks/a.task.yaml': task({
      sandbox: 'bubblewrap',
      agent: { harness: 'command', options: { run: ['{{task_dir}}/look.sh'] } },
    }),
  });
  const [{ result }] = await runAway(await coordinator(cwd));
  expect(result.answer).toMatch(/^harmless\S*:\ntrees\nok/);
});

test('with no sandbox, the audit sorts reads as it does here, and the rest of the cache is forbidden', async () => {
  const reading = (id, path) =>
    task({
      id,
      sandbox: 'none',
      policy: { observe: 'syscalls' },
      agent: shell(`d={{task_dir}}; cat ${path}; echo ok`),
    });
  const cwd = project({
    ...NEIGHBOURS,
    'tasks/a.task.yaml': reading('a', '$d/b/answer'),
    'tasks/c.task.yaml': reading('c', '$d/notes'),
  });
  const [peeking, , innocent] = await bothWays(cwd);
  expect(peeking.policy.disallowed_reads.map(({ category }) => category)).toEqual(['hidden_material']);
  expect(innocent.policy.disallowed_reads).toEqual([]);

  const cached = project({ ...NEIGHBOURS, 'tasks/a.task.yaml': reading('a', '${d%/trees/*}/blobs/*/b/answer') });
  const [{ result }] = await runAway(await coordinator(cached));
  expect([result.answer.trim(), result.policy.validity]).toEqual(['of bok', 'contaminated']);
});
