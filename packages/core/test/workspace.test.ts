import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import command from '../../../harnesses/command/src/index.js';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { git, repository } from './repository.js';

const patched = (patch) => patch.match(/^diff --git .*/gm)?.map((line) => line.split(' ').at(-1));

describe('workspace.files', () => {
  test('fills placeholders, and belongs to the baseline', async () => {
    const files = {
      'conf/app': '{{task_dir}} {{workspace_path}} {{trial_id}} {{port}} {{slot}} {{other}}\n',
      old: 'written\n',
    };
    const script = 'cat conf/app; echo "$PWD $BENCH_TRIAL_ID $BENCH_PORT $BENCH_SLOT {{other}}"; echo agent >>old';
    const inArguments = `echo '${files['conf/app']}'`;
    const { result, taskDir, read } = await trial(
      { agent: shellAgent(`${script}; ${inArguments}`), workspace: { template: 'w', files } },
      { 'w/old': 'template\n' },
    );
    const [filled, expected, echoed] = result.answer.split('\n');
    expect(echoed).toBe(filled);
    expect(filled).toBe(`${taskDir} ${expected}`);
    expect(patched(read('changes.patch'))).toEqual(['b/old']);
    expect(read('changes.patch')).toContain('\n written\n+agent\n');
  });

  test.for([
    [['../x'], 3, 'leaves the workspace'],
    [['a/../../x'], 3, 'leaves the workspace'],
    [['/x'], 3, 'leaves the workspace'],
    [['a/'], 2, 'names a folder'],
    [['a', 'a/b'], 2, 'cannot stand beside'],
  ])('refuses %j', async ([paths, exitCode, words]) => {
    const files = Object.fromEntries(paths.map((path) => [path, '']));
    const error = await trial({ agent: shellAgent('true'), workspace: { files } }).catch((e) => e);
    expect(error).toMatchObject({ exitCode, message: expect.stringContaining(words) });
  });
});

describe('a setup hook', () => {
  const hooked = (source, task = {}, options = {}) =>
    trial({ agent: shellAgent('echo done'), setup: 'setup.mjs#seed', ...task }, { 'setup.mjs': source }, options);

  test('seeds the baseline, and its output is kept without secrets', async () => {
    vi.stubEnv('DB_TOKEN', 'sesame-0123456789');
    onTestFinished(() => void vi.unstubAllEnvs());
    const source = `import { writeFileSync } from 'node:fs';
      export async function seed({ workspace, trial }) {
        writeFileSync(workspace + '/port', trial.port + '\\n');
        writeFileSync('edited', 'seed\\n');
        console.log('token', process.env.DB_TOKEN);
        setInterval(() => {}, 1000);
      }`;
    const script = 'echo agent >>edited; test "$(cat port)" = $BENCH_PORT && echo done';
    const { result, read } = await hooked(source, { agent: { ...shellAgent(script), env: ['DB_TOKEN'] } });
    expect(result.outcome).toBe('passed');
    expect(read('setup.log')).toBe('token [redacted:DB_TOKEN]\n');
    expect(patched(read('changes.patch'))).toEqual(['b/edited']);
    expect(read('changes.patch')).toContain('\n seed\n+agent\n');
  });

  test.for([
    ['export function seed() { throw new Error("no database") }', 'threw: no database'],
    ['export function seed() { process.exit(0) }', 'exited 0 before it returned'],
    ['export function sow() {}', 'names no function; the module exports: sow'],
    ['export function seed() { return new Promise(() => {}) }', 'did not finish in 30 s'],
  ])('%s', async ([source, words]) => {
    const { result, read } = await hooked(source);
    expect(result.error).toEqual({ code: 'setup_failed', message: `the setup hook setup.mjs#seed ${words}` });
    expect(read('stdout.log')).toBe('');
  });

  test('ends with the run', async () => {
    const { result } = await hooked('export function seed() { for (;;); }', {}, { signal: AbortSignal.timeout(500) });
    expect(result.outcome).toBe('cancelled');
  });

  test("stays in the task's folder", async () => {
    await expect(hooked('', { setup: '../setup.mjs#seed' })).rejects.toMatchObject({ exitCode: 3 });
  });
});

describe('odd workspaces', () => {
  test('what the agent leaves neither hangs nor leaks', async () => {
    const outside = project({ private: 'not for the patch' });
    const deep = `for (let i = 0; i < 3000; i++) { fs.mkdirSync("dd"); process.chdir("dd") }`;
    const script = `ln -s ${outside}/private link; ln -s ${outside} folder; ln -s loop loop; mkfifo pipe
      echo x >"$(printf 'bad\\377\\nname')"; echo x >-rf; mkdir .GIT; echo x >.GIT/a
      echo '* text' >.gitattributes; printf 'a\\r\\n' >crlf; rm kind; mkdir kind; echo x >kind/in
      mkdir closed; echo x >closed/in; chmod 0 closed/in closed; chmod u+r closed
      truncate -s 1T sparse; node -e '${deep}'; echo done`;
    const { result, read, dir, workspacesDir } = await trial({
      agent: shellAgent(script),
      workspace: { files: { kind: 'file\n' } },
    });
    expect(result).toMatchObject({ outcome: 'passed', changes: { files: 13, omitted: 3 } });
    expect(read('changes.patch')).not.toContain('not for the patch');
    const copy = project({ kind: 'file\n' });
    git(copy, 'apply', join(dir, 'changes.patch'));
    expect(readdirSync(copy, 'latin1')).toContain('bad\xff\nname');
    expect(readFileSync(join(copy, 'crlf'), 'utf8')).toBe('a\r\n');
    expect(readFileSync(join(copy, 'closed/in'), 'utf8')).toBe('x\n');
    expect(readdirSync(workspacesDir)).toEqual([]);
    expect(existsSync(join(outside, 'private'))).toBe(true);
  });

  test('very deep folders are taken back from an unprivileged agent', async () => {
    const program = () => ({ command: 'sh', install: '', unprivileged: true });
    const harnesses = [{ ...command.harnesses[0], name: 'humble', program }];
    const agent = { ...shellAgent(`mkdir -p ${'dd/'.repeat(2000)} && echo done`), harness: 'humble' };
    const { result, workspacesDir } = await trial(
      { agent },
      {},
      { plugins: [{ ...command, name: 'humble', harnesses }] },
    );
    expect(result).toMatchObject({ outcome: 'passed', changes: { files: 1, omitted: 1 } });
    expect(readdirSync(workspacesDir)).toEqual([]);
  });

  test('the work comes before installed packages when the patch is full', async () => {
    const script = 'mkdir -p a/b src; echo x >src/work; cd a/b; seq 10000 | xargs touch; echo done';
    const { result, read } = await trial({ agent: shellAgent(script) });
    expect(result).toMatchObject({ outcome: 'passed', changes: { files: 10_001, omitted: 1 } });
    expect(read('changes.patch')).toContain('+++ b/src/work');
  });

  function withTemplate(making, script) {
    const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
    const task = { id: 'a', prompt: 'Work.', workspace: { template: 'w' }, agent: shellAgent(script), evaluation };
    const dir = project({ 'task.yaml': task, 'w/plain': '' });
    execFileSync('sh', ['-c', making], { cwd: join(dir, 'w') });
    return runTrial({ task: dir, plugins: [command], resultsDir: project(), workspacesDir: project() });
  }

  test('a template with a FIFO, odd names and a large file is copied', async () => {
    const making = `mkfifo pipe; mkdir "$(printf '\\377')"; echo done >"$(printf '\\377')/in"; truncate -s 33M large`;
    const result = await withTemplate(making, 'test -e pipe || cat */in; chmod g+w large');
    expect(result).toMatchObject({ outcome: 'passed', changes: { files: 0, omitted: 0 } });
  });

  test.for([
    ['chmod -R a-w .', '755 644 755'],
    ['chmod a-w sub plain tool', '555 444 555'],
  ])('after `%s`, the copy of a template has the modes %s', async ([locking, modes]) => {
    const making = `mkdir sub; touch tool; chmod 755 sub tool; chmod 644 plain; ${locking}`;
    const result = await withTemplate(making, 'echo $(stat -c %a sub plain tool) done');
    expect(result).toMatchObject({ answer: `${modes} done\n`, changes: { files: 0 } });
  });

  test("a template that is a worktree does not lead to the user's repository", async () => {
    const result = await withTemplate(`echo 'gitdir: ${repository().repo}/.git' >.git`, 'git log || echo done');
    expect(result.answer).toBe('done\n');
  });

  test.for([
    ['truncate -s 1T sparse', 'with sparse, it is larger than the limit of 16 GiB'],
    [`mkdir -p ${'d/'.repeat(450)}`, 'longer than the limit of 800 bytes'],
    [`ln -s /etc "$(printf '\\377')"`, 'leads out'],
  ])('a template is refused: %#', async ([making, words]) => {
    await expect(withTemplate(making, 'true')).rejects.toThrow(words);
  });
});
