import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { addSubmodule, git, repository } from '../../core/test/repository.js';
import { benchJson, resultOf, rewrite, stored, task } from './stored-run.js';

const checked = (line, more = {}) => ({
  evaluation: [{ name: 'command', params: { run: ['sh', '-c', line], ...more } }],
});

test('the stored changes are graded again with no agent program and no contract check', async () => {
  const work = String.raw`printf 'a \r\nb\r\n' > crlf.txt; printf '\0\377' > 'ü b.bin'; rm gone; chmod +x run; ln -s run link; echo done`;
  const check = String.raw`[ $(wc -c < crlf.txt) = 7 ] && printf '\0\377' | cmp - 'ü b.bin' && [ ! -e gone -a -x run -a -L link ]`;
  const given = { workspace: { template: 'template' }, ...checked('sh check.sh', { files: 'hidden' }) };
  const cwd = project({
    'a.task.yaml': task('a', work, given),
    'template/.gitattributes': '* text eol=lf\n',
    'template/crlf.txt': 'a\r\n',
    'template/gone': 'x',
    'template/run': 'x',
    'hidden/check.sh': 'exit 1',
  });
  const { runDir, exitCode } = await benchJson(['run', '--trials', '2'], { cwd });
  const before = resultOf(runDir, 'a');
  expect(exitCode).toBe(1);
  rewrite(cwd, 'hidden/check.sh', check);

  const regraded = await benchJson(['regrade', runDir]);
  expect(regraded.summary.regrade).toMatchObject({
    regraded: 2,
    changed: [{ to: 'passed' }, { to: 'passed' }],
    left: [],
  });
  expect(regraded.exitCode).toBe(0);
  expect(stored(runDir, 'summary.json').arms[0].pass_rate).toBe(1);
  expect(resultOf(runDir, 'a')).toMatchObject({
    trial_id: before.trial_id,
    metrics: before.metrics,
    earlier_verdicts: [{ outcome: 'failed', evaluations: before.evaluations }],
  });
  expect((await benchJson(['run', '--resume', runDir])).stderr).toContain('2 done, 0 to go');

  const agent = { harness: 'command', permission_mode: 'plan', options: { run: ['not-installed'] } };
  rewrite(cwd, 'a.task.yaml', task('a', work, { ...given, agent }));
  expect((await benchJson(['regrade', runDir])).summary.regrade).toEqual({ regraded: 2, changed: [], left: [] });
  expect(resultOf(runDir, 'a').earlier_verdicts).toHaveLength(2);
});

test('a trial that cannot be rebuilt is named and left as it was', async () => {
  const env = { MY_TOKEN: 'correct-horse-battery' };
  const tasks = (line) => ({
    'secret.task.yaml': task('secret', 'echo $MY_TOKEN > x; echo done', checked(`grep -q horse x && ${line}`)),
    'torn.task.yaml': task('torn', 'echo 1 > x; echo done', checked(line)),
    'moved.task.yaml': task('moved', 'echo done', { workspace: { template: 'template' }, ...checked(line) }),
  });
  const cwd = project({ ...tasks('false'), 'template/x': '' });
  const { runDir } = await benchJson(['run', '--trials', '3'], { cwd, env });
  for (const [name, content] of Object.entries(tasks('true'))) rewrite(cwd, name, content);
  rewrite(cwd, 'template/x', 'new');
  rewrite(runDir, 'trials/torn/default/1/changes.patch', 'diff --git');
  const incomplete = { ...resultOf(runDir, 'torn', 2), changes: { files: 2, omitted: 1 } };
  rewrite(runDir, 'trials/torn/default/2/result.json', JSON.stringify(incomplete));

  const { stderr, arm, exitCode } = await benchJson(['regrade', runDir]);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/secret\/default\/1 .*: x held the value of MY_TOKEN, which is not set now/);
  expect(stderr).toMatch(/torn\/default\/1 .*does not apply/);
  expect(stderr).toMatch(/torn\/default\/2 .*no room for 1/);
  expect(stderr).toMatch(/moved\/default\/1 .*workspace or template/);
  expect(resultOf(runDir, 'torn', 2)).toEqual(incomplete);
  expect(arm.counts).toMatchObject({ passed: 1, failed: 8 });
  expect(arm.tasks.filter(({ mixed }) => mixed)).toMatchObject([{ id: 'torn' }]);
  expect((await benchJson(['regrade', runDir], { env })).arm.counts).toMatchObject({ passed: 4, failed: 5 });
});

/** Runs each `[work, check]` as a task, changes the check into `mend(check)`, and regrades. */
async function runAndRegrade(cases, mend, { more = {}, env, envLater = env, between } = {}) {
  const tasks = (change) =>
    Object.entries(cases).map(([id, [work, check, own]]) => [
      `${id}.task.yaml`,
      task(id, `${work}; echo yes`, { ...checked(change(check)), ...more, ...own }),
    ]);
  const cwd = project(Object.fromEntries(tasks((check) => check)));
  const { runDir } = await benchJson(['run'], { cwd, env });
  const outcomes = () => Object.fromEntries(Object.keys(cases).map((id) => [id, resultOf(runDir, id).outcome]));
  const before = outcomes();
  for (const [name, content] of tasks(mend)) rewrite(cwd, name, content);
  between?.(runDir);
  const { regrade } = (await benchJson(['regrade', runDir], { env: envLater })).summary;
  const left = Object.fromEntries(regrade.left.map(({ task_id, reason }) => [task_id, reason]));
  return { before, after: outcomes(), left, runDir };
}

const allOf = (cases, value) => Object.fromEntries(Object.keys(cases).map((id) => [id, value]));

test('folders, modes, times and ignored files are restored, and git commands that only look are no obstacle', async () => {
  const { repo } = repository({ '.gitignore': 'dist\n', 'dir/only': '', 'other/only': '' });
  const cases = {
    folders: ['mkdir -p a/b; rm dir/only; rm -r other', '[ -d a/b -a -d dir -a ! -e other ]'],
    modes: [
      'touch key; chmod 600 key a.txt; chmod 700 dir',
      '[ "$(stat -c %a key a.txt dir | xargs)" = "600 600 700" ]',
    ],
    times: ['touch -d 2001-01-01 z; touch b', '[ z -ot a.txt -a a.txt -ot b ]'],
    ignored: ['mkdir dist node_modules; touch dist/a node_modules/a', '[ -f dist/a -a -f node_modules/a ]'],
    looks: ['touch a.txt; git status; git diff; git log; echo x >gone.txt; git checkout .', 'git diff --quiet'],
    worktree: ['touch a.txt; git status', 'true', { workspace: { git: { repo, worktree: true } } }],
  };
  const failing = Object.fromEntries(
    Object.entries(cases).map(([id, [work, check, own]]) => [id, [work, `false && ${check}`, own]]),
  );
  const more = { workspace: { git: { repo } } };
  const found = await runAndRegrade(failing, (check) => check.replace('false && ', ''), { more });
  expect(found).toMatchObject({ before: allOf(cases, 'failed'), after: allOf(cases, 'passed') });
});

test('no verdict is overturned for lack of what could not be restored', async () => {
  const { repo } = repository();
  const commit = ['echo x >a.txt; git commit -qam work', 'git log | grep -q work'];
  const cases = {
    commit,
    worktree: [...commit, { workspace: { git: { repo, worktree: true } } }],
    staged: ['echo x >a.txt; git add a.txt', '! git diff --cached --quiet'],
    tag: ['git tag v1', 'git rev-parse v1 --'],
    init: ['git init -q new', '[ -d new/.git ]'],
    forbidden: ['git branch other', '! git rev-parse other --'],
    fifo: ['mkfifo pipe', '[ -p pipe ]'],
    omitted: ['mkdir node_modules; truncate -s 33M node_modules/a', '[ -f node_modules/a ]'],
    place: ['touch ~/a; echo ~/a >where', 'cat "$(cat where)"'],
    link: ['touch ~/a; ln -s ~/a link', 'cat link'],
    own: ['echo "$PWD/a.txt" >where; ln -s "$PWD/a.txt" link', 'cat link "$(cat where)"'],
    rotated: ['echo $MY_TOKEN >x', 'grep -q horse x'],
    answer: ['echo $MY_TOKEN', '', { evaluation: [{ name: 'answer_contains', params: { text: 'horse' } }] }],
    spelled: ["echo '[redacted:MY_TOKEN:base64]' >x", 'true'],
    confirmed: [commit[0], 'grep -q x a.txt'],
  };
  const { before, after, left } = await runAndRegrade(cases, (check) => `true && ${check}`, {
    more: { workspace: { git: { repo } } },
    env: { MY_TOKEN: 'correct-horse-battery' },
    envLater: { MY_TOKEN: 'another-value-by-now' },
  });
  expect(before).toEqual({ ...allOf(cases, 'passed'), forbidden: 'failed' });
  expect(after).toEqual(before);
  const saying = (words) => expect.stringContaining(words);
  expect(left).toEqual({
    ...Object.fromEntries(
      ['commit', 'worktree', 'staged', 'tag', 'init', 'forbidden'].map((id) => [id, saying('.git')]),
    ),
    fifo: saying('special file'),
    omitted: saying('no room for 1 ignored'),
    place: saying("where names the trial's folder"),
    link: saying('leads out of the workspace'),
    rotated: saying('has another value now'),
    answer: saying('the answer held a secret'),
    spelled: saying('another spelling'),
  });
});

test('an unchanged evaluator cannot fail what it passed', async () => {
  const file = join(project(), 'state');
  const cases = { outside: [`touch ${file}`, `[ -f ${file} ]`, { sandbox: 'none' }] };
  const { after, left } = await runAndRegrade(cases, (check) => check, { between: () => rmSync(file) });
  expect(after.outside).toBe('passed');
  expect(left.outside).toContain('outside the workspace');
});

test('a trial that timed out is graded, and stays a timeout unless it passes', async () => {
  const between = (runDir) => {
    for (const id of ['right', 'wrong']) {
      const timedOut = { ...resultOf(runDir, id), outcome: 'timeout', stop_reason: 'timeout' };
      rewrite(runDir, `trials/${id}/default/1/result.json`, JSON.stringify(timedOut));
    }
  };
  const cases = { right: ['touch x', 'false'], wrong: ['true', 'false'] };
  const { after, left, runDir } = await runAndRegrade(cases, () => '[ -f x ]', { between });
  expect({ after, left }).toEqual({ after: { right: 'passed', wrong: 'timeout' }, left: {} });
  expect(resultOf(runDir, 'right').stop_reason).toBe('timeout');
});

test("a trial is rebuilt with the submodules of its own commit, though the task's ref has moved", async () => {
  const { repo } = repository();
  addSubmodule(repo, repository({ own: 'then\n' }).repo, 'sub');
  const between = () => {
    rewrite(repo, 'sub/own', 'since\n');
    for (const dir of [join(repo, 'sub'), repo]) git(dir, 'commit', '-qam', 'move on');
  };
  const cases = { a: ['echo agent >>sub/own', 'false', { workspace: { git: { repo } } }] };
  const { after } = await runAndRegrade(cases, () => '[ "$(xargs <sub/own)" = "then agent" ]', { between });
  expect(after.a).toBe('passed');
});
