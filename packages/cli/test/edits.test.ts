import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf, rewrite, task } from './stored-run.js';

const graded = (run) => ({ evaluation: [{ name: 'command', params: { run, files: 'hidden' } }] });
const run = (cwd) => benchJson(['run', '--trials', '3', '--concurrency', '1'], { cwd });
const endings = (runDir) =>
  [1, 2, 3].map((trial) => resultOf(runDir, 'a', trial)).map((it) => it.error?.code ?? it.outcome);

/** With no sandbox, the second trial's agent can stand in for a user who edits the task meanwhile. */
function editedBy(command) {
  const cwd = project({ 'hidden/check.sh': 'true' });
  const script = `if [ $BENCH_TRIAL = 2 ] && mkdir ${cwd}/once; then cd ${cwd}/hidden; ${command}; fi`;
  const settings = { ...graded(['sh', 'check.sh']), sandbox: 'none', policy: { observe: 'events' } };
  rewrite(cwd, 'a.task.yaml', task('a', script, settings));
  return cwd;
}

test('no verdict comes from files that were edited during the run, and a resume finishes it', async () => {
  const cwd = editedBy('echo false > check.sh');
  const { runDir, exitCode } = await run(cwd);
  expect(exitCode).toBe(2);
  expect(endings(runDir)).toEqual(['passed', 'grader_failed', 'setup_failed']);
  expect(resultOf(runDir, 'a', 3).error.message).toContain(`${cwd}/hidden was edited while the run went on`);

  rewrite(cwd, 'hidden/check.sh', 'true');
  await benchJson(['run', '--resume', runDir]);
  expect(endings(runDir)).toEqual(['passed', 'passed', 'passed']);
});

test('a file that is saved as it was, and what programs leave beside it, are no edit', async () => {
  const { runDir } = await run(
    editedBy('printf true > check.sh; mkdir __pycache__; touch __pycache__/a.pyc .check.sh.swp'),
  );
  expect(endings(runDir)).toEqual(['passed', 'passed', 'passed']);
});

test.each([
  ['lib/deep.mjs', 'agent settings'],
  ['rules.mjs', 'evaluation'],
  ['solution/answer', 'evaluation'],
])('a resume notices a change to %s, which the task does not name', async (file, part) => {
  const cwd = project({
    'a.task.yaml': {
      id: 'a',
      prompt: 'Work.',
      solution: 'solution',
      agent: { harness: 'function', options: { module: 'agent.mjs' } },
      ...graded(['node', '{{task_dir}}/grade.mjs']),
    },
    'agent.mjs': "import './lib/near.mjs'; export default () => 'done';",
    'lib/near.mjs': "import './deep.mjs';",
    'grade.mjs': "import './rules.mjs';",
    ...Object.fromEntries(['lib/deep.mjs', 'rules.mjs', 'solution/answer', 'hidden/x'].map((name) => [name, ''])),
  });
  const { runDir, exitCode, stderr } = await benchJson(['run', '--trials', '1'], { cwd });
  expect(exitCode, stderr).toBe(0);
  rewrite(cwd, file, '// changed');
  const resumed = await benchJson(['run', '--resume', runDir]);
  expect(resumed.exitCode).toBe(2);
  expect(resumed.stderr).toMatch(new RegExp(`a/default: ${part}$`, 'm'));
});
