import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Link, project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { git, repository } from './repository.js';

/** By content, since git touches an object that it was about to write again. */
const contents = (dir) =>
  readdirSync(dir, { recursive: true }).map((name) => [
    name,
    statSync(join(dir, name)).isFile() && readFileSync(join(dir, name), 'hex'),
  ]);

test('a git workspace holds the asked commit and no other', async () => {
  const { repo, asked, later } = repository({ '.gitattributes': '*.bat eol=crlf\n', 'é b.bat': 'x\n' });
  const script = `git status --short; git log --all --format=%H; git for-each-ref --format='%(refname)'; git remote
    git cat-file --batch-all-objects --batch-check | grep -c commit; git cat-file -e ${later} || echo unknown
    grep -rl '${repo}' .git; git fsck 2>&1
    echo two >a.txt; rm gone.txt; touch 'é b.bat'; git commit -qam work && echo done`;
  const { result, dir } = await trial({ agent: shellAgent(script), workspace: { git: { repo, ref: 'asked' } } });
  expect(result.answer).toBe(`${asked}\nrefs/heads/main\n1\nunknown\ndone\n`);
  expect(result).toMatchObject({ changes: { files: 2, omitted: 0 }, provenance: { workspace_commit: asked } });
  git(repo, 'checkout', '-q', 'asked');
  git(repo, 'apply', join(dir, 'changes.patch'));
  expect(git(repo, 'status', '--short')).toBe('M a.txt\n D gone.txt');
});

test.for([false, true])("the user's repository is only read, with worktree: %s", async (worktree) => {
  const { repo } = repository({ '.gitattributes': '*.txt filter=spy\n' });
  const spies = project({ 'post-checkout': '#!/bin/sh\necho ran >"$(dirname "$0")/ran"\n' });
  const spy = join(spies, 'post-checkout');
  const config = `[core]\nhooksPath = ${spies}\nfsmonitor = ${spy}\n[filter "spy"]\nsmudge = ${spy}\n`;
  appendFileSync(join(repo, '.git/config'), config);
  vi.stubEnv('HOME', project({ '.gitconfig': config }));
  onTestFinished(() => void vi.unstubAllEnvs());
  writeFileSync(join(repo, 'a.txt'), 'not committed\n');
  const before = contents(repo);

  const script = 'cat a.txt; echo new >new; git add .; git commit -qm work; git branch other; git gc -q && echo done';
  const { result, workspacesDir } = await trial({ agent: shellAgent(script), workspace: { git: { repo, worktree } } });
  expect(result).toMatchObject({ answer: 'one\ndone\n', changes: { files: 1 } });
  expect(contents(repo)).toEqual(before);
  expect(readdirSync(spies)).toEqual(['post-checkout']);
  expect(readdirSync(workspacesDir)).toEqual([]);
});

test('a worktree is on its own branch, with the whole history', async () => {
  const { repo, asked } = repository();
  const script = `test -f .git && git branch --show-current; git rev-parse HEAD; git rev-list --count HEAD
    git show main:fix.txt`;
  const workspace = { git: { repo, ref: 'main~1', worktree: true } };
  const { result } = await trial({ agent: shellAgent(script), workspace });
  expect(result.answer).toBe(`bench-${result.trial_id}\n${asked}\n2\nthe answer`);
});

test('workspace.files follows no committed link out of the workspace', async () => {
  const outside = project({ file: 'mine' });
  const { repo } = repository({ out: new Link(outside), file: new Link(join(outside, 'file')) });
  const files = { file: 'x', 'out/file': 'x' };
  const { result } = await trial({ agent: shellAgent('true'), workspace: { git: { repo }, files } });
  expect(result.error).toEqual({ code: 'setup_failed', message: 'out/file leaves the workspace by a symbolic link' });
  expect(readFileSync(join(outside, 'file'), 'utf8')).toBe('mine');
});

test('what cannot be checked out is refused before the trial', async () => {
  const { repo } = repository({ 'task.yaml': '' });
  mkdirSync(join(repo, 'sub'));
  const run = (workspace) => trial({ agent: shellAgent('true'), workspace }, { 'w/a': '' });
  await expect(run({ git: { repo, ref: 'nope' } })).rejects.toThrow(/workspace.git.ref: "nope" names no commit/);
  await expect(run({ git: { repo, ref: '--all' } })).rejects.toThrow('names no commit');
  await expect(run({ git: { repo: join(repo, 'sub') } })).rejects.toThrow('is not the top folder');
  await expect(run({ git: { repo: 'git@example.invalid:a/b' } })).rejects.toThrow('clone it');
  await expect(run({ git: { repo }, template: 'w' })).rejects.toThrow('cannot stand beside template');
});
