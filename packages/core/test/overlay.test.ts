import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { testAsRoot } from '../../../test/support/root.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { digestContent } from '../src/system/files/content-digest.js';

const packages = Array.from({ length: 1000 }, (_, index) => [
  `node_modules/p${index % 50}/lib/${index}.js`,
  `${index}`,
]);
const FILES = {
  ...Object.fromEntries(packages),
  'src/a/deep/same.txt': 'from a',
  'src/b/deep/same.txt': 'from b',
  'src/kept/file.txt': 'kept',
  'docs/old/page.md': 'old',
  'test/add.test.js': 'given',
};
const TEMPLATE = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`odd: name,/${path}`, text]));

const WORK = `stat -f -c %T .; stat -f -c %T ~
  echo edited > node_modules/p1/lib/1.js; rm node_modules/p2/lib/2.js; echo spoiled > ~/store/1
  mv src/a src/c; mv src/b src/a; rm -r docs; mkdir -p docs/old; echo new > docs/old/other.md
  chmod +x src/kept/file.txt; echo weakened > test/add.test.js; echo edited > installed/1`;

async function work(PATH) {
  vi.stubEnv('PATH', PATH);
  const fill = 'mkdir installed ~/store && cd installed && seq 1000 | xargs touch && cp * ~/store';
  const graded =
    'grep -q given test/add.test.js && test ! -s ~/store/1 && test -e installed/2 && grep -q b src/a/deep/same.txt';
  const found = await trial(
    {
      agent: shellAgent(WORK),
      workspace: { template: 'odd: name,' },
      prepare: { run: ['sh', '-c', fill] },
      evaluation: [
        { name: 'command', params: { run: ['sh', '-c', graded] } },
        { name: 'file_exists', params: { expected_files: ['node_modules/p3/lib/3.js', 'installed/3'] } },
      ],
    },
    TEMPLATE,
  );
  const { result, read, workspacesDir, taskDir } = found;
  expect(result.outcome, JSON.stringify([result.error, result.evaluations])).toBe('passed');
  expect(readdirSync(workspacesDir)).toEqual([]);
  const template = await digestContent(join(taskDir, 'odd: name,'));
  return { systems: result.answer.trim().split('\n'), same: [read('changes.patch'), result.changes, template] };
}

testAsRoot('an overlay and a copy give the same trial', async () => {
  const kernel = await work(process.env.PATH);
  const copied = await work(`${project({ mount: '#!/bin/sh\nexit 1' })}:${process.env.PATH}`);
  expect(kernel.systems).toEqual(['overlayfs', 'overlayfs']);
  expect(copied.systems).not.toContain('overlayfs');
  expect(copied.same[1]).toMatchObject({ files: 8, ignored: { files: 2 } });
  expect(copied.same[2]).toBe(await digestContent(project(FILES)));
  expect(kernel.same).toEqual(copied.same);
});

testAsRoot('the next run unmounts what a killed one left, and the template is whole', async () => {
  const workspaces = project();
  const task = {
    id: 'a',
    prompt: 'x',
    workspace: { template: 'odd: name,' },
    evaluation: [{ name: 'answer_contains', params: { text: 'x' } }],
  };
  const cwd = project({ ...TEMPLATE, 'task.yaml': task });
  const run = (script) =>
    startBench(
      [
        'run',
        '--trials',
        '1',
        '--workspaces-dir',
        workspaces,
        '--harness',
        'command',
        '-D',
        `agent.options.run=[sh, -c, "${script}"]`,
      ],
      { cwd },
    );
  const isMounted = () => readFileSync('/proc/self/mountinfo', 'utf8').includes(workspaces);

  const killed = run('sleep 600');
  await vi.waitUntil(isMounted, { timeout: 60_000 });
  killed.kill('SIGKILL');
  await killed;
  expect((await run('echo x')).exitCode).toBe(0);
  expect([isMounted(), readdirSync(workspaces)]).toEqual([false, []]);
  expect(await digestContent(join(cwd, 'odd: name,'))).toBe(await digestContent(project(FILES)));
});
