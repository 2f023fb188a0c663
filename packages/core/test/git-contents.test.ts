import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import command from '../../../harnesses/command/src/index.js';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { addSubmodule, commitWithLfs, git, hasLfs, repository } from './repository.js';

const inRepo = (repo, script, more = {}) => trial({ agent: shellAgent(script), workspace: { git: { repo, ...more } } });

describe('submodules', () => {
  function nested() {
    const [{ repo }, outer, inner] = [repository(), repository({ own: 'outer\n' }), repository({ own: 'inner\n' })];
    addSubmodule(outer.repo, inner.repo, 'in é');
    addSubmodule(repo, outer.repo, 'lib/outer');
    return repo;
  }

  test.for([false, true])('are there at their commits, nested ones too, with worktree: %s', async (worktree) => {
    const repo = nested();
    writeFileSync(join(repo, 'lib/outer/own'), 'later\n');
    git(join(repo, 'lib/outer'), 'commit', '-qam', 'later');
    const script = `cat lib/outer/own lib/outer/in*/own; git status --short; git submodule update --init --recursive
      git submodule status --recursive | grep -c '^ '; git -C lib/outer rev-list --all --count
      echo agent | tee -a a.txt lib/outer/own lib/outer/in*/own`;
    const { result, read } = await inRepo(repo, script, { worktree });
    expect(result).toMatchObject({ answer: 'outer\ninner\n2\n1\nagent\n', changes: { files: 3 } });
    expect(read('changes.patch').match(/^ \w+(?=\n\+agent$)/gm)).toEqual([' one', ' inner', ' outer']);
  });

  test('are found when they were cloned in place, or are no longer checked out', async () => {
    const { repo } = repository();
    addSubmodule(repo, repository({ own: 'removed\n' }).repo, 'old');
    git(repo, 'clone', '-q', repository({ own: 'in place\n' }).repo, 'plain');
    git(repo, 'add', 'plain');
    git(repo, 'commit', '-qm', 'plain');
    git(repo, 'rm', '-q', 'old');
    expect((await inRepo(repo, 'cat old/own plain/own')).result.answer).toBe('removed\nin place\n');
  });

  test('one that is missing is refused, with the command that brings it', async () => {
    const clone = join(project(), 'clone');
    git(project(), 'clone', '-q', nested(), clone);
    const update = ['-c', 'protocol.file.allow=always', 'submodule', 'update', '--init'];
    await expect(inRepo(clone, 'true')).rejects.toThrow(
      /submodule lib\/outer is not on this.*update --init --recursive/s,
    );
    git(clone, ...update);
    await expect(inRepo(clone, 'true')).rejects.toThrow('the submodule lib/outer/in é is not on this machine');
    git(clone, ...update, '--recursive', '--checkout');
    expect((await inRepo(clone, 'cat lib/outer/in*/own')).result.answer).toBe('inner\n');
  });

  test('one that holds the task is refused', async () => {
    const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
    const task = {
      id: 'a',
      prompt: 'Work.',
      agent: shellAgent('true'),
      workspace: { git: { repo: '..' } },
      evaluation,
    };
    const { repo } = repository();
    addSubmodule(repo, repository({ 'task.yaml': task }).repo, 'tasks');
    const run = runTrial({ task: join(repo, 'tasks/task.yaml'), plugins: [command], resultsDir: project() });
    await expect(run).rejects.toThrow('would hand the agent the answers: the commit holds tasks/task.yaml');
  });
});

describe.skipIf(!hasLfs && !process.env.CI)('Git LFS', () => {
  const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 5\n`;
  const FILES = { 'é a.bin': 'large\n', 'run.bin': '#!/bin/sh\necho ran\n', 'empty.bin': '', 'pointer.txt': POINTER };
  const SCRIPT = `cat é*; ./run.bin; git status --short; echo x >pointer.txt; git stash -q; cat é*; echo agent >>'é a.bin'`;

  test.for([false, true])('files have their contents, and can be committed, with worktree: %s', async (worktree) => {
    const repo = commitWithLfs(project(FILES));
    const script = `${SCRIPT}; git commit -qam work; git show 'HEAD:é a.bin' | tail -1`;
    const { result, read } = await inRepo(repo, script, { worktree });
    expect(result).toMatchObject({ answer: 'large\nran\nlarge\nsize 12\n', changes: { files: 1 } });
    expect(read('changes.patch')).toContain('\n large\n+agent\n');
  });

  test('files have their contents where git-lfs is not installed', async () => {
    const repo = commitWithLfs(project(FILES));
    const bin = project();
    for (const name of ['git', 'sh', 'cat']) symlinkSync(which.sync(name), join(bin, name));
    vi.stubEnv('PATH', bin);
    onTestFinished(() => void vi.unstubAllEnvs());
    // Installing git-lfs wrote its filter into the system's settings.
    const agent = shellAgent(`export GIT_CONFIG_NOSYSTEM=1; ${SCRIPT}`);
    const { result } = await trial({ agent, workspace: { git: { repo } }, sandbox: 'none' });
    expect(result).toMatchObject({ answer: 'large\nran\nlarge\n', changes: { files: 1 } });
  });

  test('a file whose content is missing is refused, with the command that brings it', async () => {
    const source = commitWithLfs(project({ ...FILES, 'pointer.txt': '' }));
    const { repo } = repository();
    addSubmodule(repo, source, 'data');
    expect(readFileSync(join(repo, 'data/é a.bin'), 'utf8')).toContain('oid sha256:');
    const { message } = await inRepo(repo, 'true').catch((error) => error);
    expect(message).toContain('the content of the Git LFS file run.bin, and of 1 more, is not on this machine');
    const [, dir, words] = /in (\S+), run `git (.*)`/.exec(message);
    git(dir, ...words.split(' '));
    expect((await inRepo(repo, 'cat data/é*')).result.answer).toBe('large\n');
  });

  test('lfs.storage says where the contents are', async () => {
    const repo = project(FILES);
    git(repo, 'init', '-qb', 'main');
    git(repo, 'config', 'lfs.storage', project());
    expect((await inRepo(commitWithLfs(repo), 'cat é*')).result.answer).toBe('large\n');
  });
});
