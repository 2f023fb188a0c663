import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { Link, project } from '../../../test/support/project.js';
import { addSubmodule, git, repository } from '../../core/test/repository.js';
import { benchJson, PAID, rewrite, SAY_YES, stored, task } from './stored-run.js';

const sh = (script) => ['sh', '-c', script];
const resultIn = (runDir, id, arm) => stored(runDir, 'trials', id, arm, '1', 'result.json');

function user(files) {
  const [cwd, env] = [project(files), { XDG_CACHE_HOME: project() }];
  return { cwd, json: (...args) => benchJson(args, { cwd, env }), text: (...args) => bench(args, { cwd, env }) };
}

test("an arm's files and wording are given to the agent, and its arms pair, regrade and resume", async () => {
  const script = 'echo yes; cat; echo; grep -R . . | sort; find . -type d -empty; echo more >> AGENTS.md';
  const guided = {
    id: 'guided',
    workspace: { overlay: 'guided', files: { 'notes/{{row.id}}.md': '{{row.word}}' }, remove: ['**/*.old'] },
    prompt: 'Be {{row.id}}. {{prompt}}',
  };
  const written = task('t', script, {
    dataset: 'rows.jsonl',
    prompt: 'Say {{row.word}}.',
    workspace: { template: 'w' },
  });
  const { cwd, json, text } = user({
    'tasks/task.yaml': written,
    'tasks/rows.jsonl': '{"id": "brief", "word": "$& {{prompt}}"}\n',
    'tasks/w/AGENTS.md': 'shared\n',
    'tasks/w/CLAUDE.md': new Link('AGENTS.md'),
    'tasks/w/deep/er/notes.old': 'old\n',
    'experiments/guided/CLAUDE.md': 'guided\n',
    'experiments/e.yaml': { id: 'e', tasks: ['../tasks'], trials: 1, arms: [{ id: 'plain' }, guided] },
  });
  const { runDir } = await json('run', '-e', 'experiments/e.yaml');

  const result = resultIn(runDir, 't-brief', 'guided');
  expect(result.answer.trim().split('\n')).toEqual([
    'yes',
    'Be brief. Say $& {{prompt}}.',
    './AGENTS.md:shared',
    './CLAUDE.md:guided',
    './notes/brief.md:$& {{prompt}}',
  ]);
  expect(result.changes.files).toBe(1);
  expect(resultIn(runDir, 't-brief', 'plain').answer).toContain('./CLAUDE.md:shared\n./deep/er/notes.old:old');
  expect((await json('compare', 'plain', 'guided')).summary.tasks).toMatchObject([{ changed: [] }]);
  expect((await json('regrade', runDir)).summary.regrade.left).toEqual([]);

  rewrite(cwd, 'experiments/guided/CLAUDE.md', 'edited\n');
  expect((await text('run', '--resume', runDir)).stderr).toContain("t-brief/guided: the arm's files");
  expect((await json('regrade', runDir)).summary.regrade.left).toHaveLength(1);
  rewrite(cwd, 'tasks/task.yaml', { ...written, prompt: 'Another.' });
  const later = await json('run', '-e', 'experiments/e.yaml');
  const compared = await json('compare', `${runDir}:plain`, `${later.runDir}:guided`);
  expect(compared.summary.tasks).toMatchObject([{ changed: ['prompt'] }]);
});

test.each([false, true])("the agent's git takes an arm's files for the commit's (worktree: %s)", async (worktree) => {
  const { repo } = repository({ 'CLAUDE.md': 'rules\n', '.gitignore': '*.local\n' });
  addSubmodule(repo, repository({ 'CLAUDE.md': 'inner\n' }).repo, 'lib');
  const script = `set -e; echo yes; git status --short; echo work > a.txt; git stash -qu; git reset -q --hard; git gc -q
    git rev-parse HEAD; cat a.txt NOTES.md x.local; git ls-files --recurse-submodules '*.md' '*.local'; find . -name CLAUDE.md
    git stash pop -q; git commit -qam work; git show --name-only --format=`;
  const { json } = user({ 'task.yaml': task('t', script, { workspace: { git: { repo, worktree } } }) });
  const defines = [
    'remove=["**/CLAUDE.md"]',
    'files.NOTES.md="notes\\n"',
    'files={a.txt: "arm\\n", x.local: "local\\n"}',
  ];
  const { runDir } = await json('run', '--trials=1', ...defines.map((define) => `--define=workspace.${define}`));

  const lines = ['yes', git(repo, 'rev-parse', 'HEAD'), 'arm', 'notes', 'local', 'NOTES.md', 'a.txt'];
  expect(resultIn(runDir, 't', 'default').answer.trim().split('\n')).toEqual(lines);
  const patch = readFileSync(join(runDir, 'trials/t/default/1/changes.patch'), 'utf8');
  expect(patch.match(/^[-+]\w+/gm)).toEqual(['-arm', '+work']);
  expect(git(repo, 'status', '--short') + git(repo, 'replace')).toBe('');
});

test.each([
  ['no cache_key', undefined, 3],
  ['a cache_key', ['lock', 'pkg*'], 2],
])('with %s, prepare runs again only for an arm that changes what it reads', async (_name, cache_key, builds) => {
  const run = sh('cp lock installed; if test -d pkg; then echo built > pkg/out; echo pinned > lock; fi');
  const arms = [
    { id: 'plain' },
    { id: 'bare', workspace: { remove: ['CLAUDE.md'], files: { '.claude/skills/a/run.sh': 'x' } } },
    { id: 'noted', workspace: { files: { 'NOTES.md': 'x' } } },
    { id: 'newer', workspace: { files: { lock: 'two\n', 'pkg/in': 'x' } } },
  ];
  const workspace = { files: { lock: 'one\n', 'CLAUDE.md': 'rules\n' } };
  const script = 'echo yes $(cat installed lock CLAUDE.md pkg/out 2>/dev/null)';
  const { json } = user({
    'task.yaml': task('t', script, { workspace, prepare: { run, cache_key } }),
    'e.yaml': { id: 'e', trials: 1, arms },
  });
  const { runDir, stderr } = await json('run', '-e', 'e.yaml');

  expect(stderr.match(/Preparing/g)).toHaveLength(builds);
  expect(arms.map(({ id }) => resultIn(runDir, 't', id).answer.trim())).toEqual([
    'yes one one rules',
    'yes one one',
    'yes one one rules',
    'yes two pinned rules built',
  ]);
});

test('a matrix runs in shards, resumes, and reports the effect of each factor', async () => {
  const ids = [...'abcdefgh'];
  const tasks = ids.map((id) => [`${id}.task.yaml`, task(id, 'cat ANSWER.md')]);
  const matrix = { 'workspace.files.ANSWER.md': ['no', 'yes'], prompt: [null, '{{prompt}} Please.'] };
  const { json, text } = user({
    ...Object.fromEntries(tasks.map(([file, written]) => [file, { ...written, sandbox: 'none' }])),
    'e.yaml': {
      id: 'e',
      trials: 1,
      matrix: { ...matrix, exclude: [{ 'workspace.files.ANSWER.md': 'no', prompt: null }] },
    },
  });
  const first = await json('run', '-e', 'e.yaml', '--shard', '1/2');
  const second = await json('run', '-e', 'e.yaml', '--shard', '2/2');

  const resumed = await text('run', '--resume', first.runDir);
  expect(resumed.stdout).toMatch(/ANSWER\.md-no → ANSWER\.md-yes +0\.0% → 100\.0% +\+100\.0 .* 1 +undecided/);
  const { stdout } = await text('report', first.runDir, second.runDir, '--format', 'markdown');
  expect(stdout).toMatch(/`ANSWER\.md-yes` +\| 0\.0% → 100\.0% .* better/);
  expect(stdout).toMatch(/`prompt-unset` → `prompt-Please` +\| 100\.0% → 100\.0% .* undecided/);
});

test('repeated agent flags are crossed, also on resume, and no other repeated value is dropped', async () => {
  const { json, text } = user({ 'task.yaml': task('t', '', { agent: undefined }), ...PAID });
  const paid = ['--harness=paid', '--model=a/One', '--model=two', '-D', `agent.options.script=${SAY_YES}`];
  const { summary, runDir } = await json('run', ...paid, '--trials=1', '--trials=1');
  expect(summary.arms.map(({ id }) => id)).toEqual(['a-One', 'two']);
  expect(resultIn(runDir, 't', 'a-One').provenance.requested_model).toBe('a/One');
  expect((await json('plan', '--resume', runDir)).summary).toMatchObject({ total_trials: 2, pending_trials: 0 });

  for (const [name, ...args] of [
    ['--experiment', 'list', '-e', 'a.yaml', '-e', 'b.yaml'],
    ['--queue', 'run', '--queue', 'redis://:secret@127.0.0.1', '--no-queue'],
    ['--define agent.model', 'plan', '-D', 'agent.model=a', '-D', 'agent.model=b'],
    ['--results-dir', 'history', 'sync', '--results-dir', 'a', '--results-dir', 'b'],
  ]) {
    const { stderr, exitCode } = await text(...args);
    expect([stderr.split('\n')[0], exitCode]).toEqual([
      `error: ${name} takes one value, and was given two. Keep one of them.`,
      2,
    ]);
  }
});

test('an arm that would leak, write through a link or change nothing is refused', async () => {
  const { cwd, text } = user({
    'a/task.yaml': task('a', '', { workspace: { template: 'w' }, solution: 'solution' }),
    'a/solution/src/fix.js': '',
    'a/w/CLAUDE.md': 'rules',
    'a/w/.agents/rules.md': '',
    'a/w/.claude': new Link('.agents'),
    'b/task.yaml': task('b', ''),
    'linked/out': new Link('../a/solution'),
  });
  const refusals = async (...arms) => {
    rewrite(cwd, 'e.yaml', { id: 'e', arms: arms.map((arm, index) => ({ id: `arm${index}`, ...arm })) });
    return (await text('plan', '-e', 'e.yaml')).stderr;
  };
  const workspaces = {
    'copies from a/solution': { overlay: 'a/solution/src' },
    'copies from b/task.yaml': { overlay: 'b' },
    'leads out of': { overlay: 'linked' },
    'writes into .claude, which is a link': { files: { '.claude/x.md': '' } },
    '"../x" leaves the workspace': { remove: ['../x'] },
    'belongs to git': { files: { '.git/config': '' } },
    'for a task with no dataset': { files: { x: '{{row.x}}' } },
  };
  const first = await refusals(...Object.values(workspaces).map((workspace) => ({ workspace })));
  for (const message of Object.keys(workspaces)) expect(first).toContain(message);

  const second = await refusals({ workspace: { remove: ['CLAUDE.md', 'claude.md'] } }, { prompt: 'Test first.' });
  expect(second).toMatch(/"claude.md" matches nothing.*did you mean "CLAUDE.md"/s);
  expect(second).not.toContain('"CLAUDE.md" matches');
  expect(second).toContain('has no {{prompt}}, so all 2 tasks would be asked the same');
});
