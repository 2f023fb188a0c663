import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { expect, test } from 'vitest';
import { Link, project, ROOT } from '../../../test/support/project.js';

const GIT = execaSync('sh', ['-c', 'command -v git']).stdout;

/** Not through scripts/bench, which puts the pinned harnesses on PATH. */
function benchWithoutAgents(args, cwd) {
  return execa(process.execPath, [join(ROOT, 'packages/cli/dist/main.js'), ...args], {
    cwd,
    env: { PATH: project({ node: new Link(process.execPath), git: new Link(GIT) }), HOME: project() },
    extendEnv: false,
    reject: false,
  });
}

test('with no agent installed, init writes a project that passes on command, and only once it is solved', async () => {
  const parent = project();
  const { stdout } = await benchWithoutAgents(['init', 'my evals'], parent);
  expect(stdout).toContain("cd 'my evals'");

  const cwd = join(parent, 'my evals');
  const solved = await benchWithoutAgents(['run', '--mock-llm', '--trials', '1'], cwd);
  expect(solved, solved.stderr).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('100.0%') });
  expect((await benchWithoutAgents(['run', '--harness', 'none', '--trials', '1'], cwd)).exitCode).toBe(1);
});

test('init overwrites nothing', async () => {
  const taken = project({ 'bench.yaml': 'mine' });
  const refused = await benchWithoutAgents(['init'], taken);
  expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('bench.yaml') });
  expect(readdirSync(taken)).toEqual(['bench.yaml']);

  const repository = project({ '.gitignore': 'mine' });
  expect((await benchWithoutAgents(['init'], repository)).exitCode).toBe(0);
  expect(readFileSync(join(repository, '.gitignore'), 'utf8')).toBe('mine');
});
