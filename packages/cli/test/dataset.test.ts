import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT } from '../../../test/support/project.js';
import { benchJson, resultOf, rewrite, task } from './stored-run.js';

const rows = (...items) => items.map((row) => JSON.stringify(row)).join('\n');

test("a row's text reaches the prompt, a file and a command as it is, and the dataset is out of sight", async () => {
  const text = `-n '"; $(touch made) \`id\` {{task_dir}} {{open_braces}} {{row.text}} $&\n* é`;
  const check = 'test $# = 1 && test "$1" = "$(cat given)" && test "$1" = "$(cat prompt)" && test ! -e made';
  const cwd = project({ 'rows.jsonl': rows({ text }) });
  const written = task('echo', `cat >prompt; cat ${join(cwd, 'rows.jsonl')} 2>/dev/null; cat given`, {
    dataset: 'rows.jsonl',
    prompt: '{{row.text}}',
    workspace: { files: { given: '{{row.text}}' } },
    evaluation: [{ name: 'command', params: { run: ['sh', '-c', check, 'sh', '{{row.text}}'] } }],
  });
  rewrite(cwd, 'echo.task.yaml', written);
  const { runDir } = await benchJson(['run', '--trials', '1'], { cwd });
  expect(resultOf(runDir, 'echo-1')).toMatchObject({ outcome: 'passed', answer: text });
});

test('each row has its own snapshot, and a corrected row is regraded and resumed', async () => {
  const cwd = project({
    'rows.csv': 'id,say,want\nx,one,one\ny,two,tow\n',
    'task.yaml': task('say', 'cat', {
      dataset: 'rows.csv',
      prompt: '{{row.say}}',
      snapshot: true,
      evaluation: [{ name: 'answer_contains', params: { text: '{{row.want}}' } }],
    }),
  });
  const { runDir, arm } = await benchJson(['run', '--trials', '1'], { cwd });
  expect(arm.counts).toMatchObject({ passed: 1, failed: 1 });
  expect(readdirSync(join(cwd, '__snapshots__'))).toEqual(['say-x']);

  rewrite(cwd, 'rows.csv', 'id,say,want\ny,two,two\nx,one,one\n');
  const before = resultOf(runDir, 'say-x').trial_id;
  expect((await benchJson(['regrade', runDir], { cwd })).arm.counts).toMatchObject({ passed: 2, failed: 0 });
  expect((await benchJson(['run', '--resume', runDir], { cwd })).exitCode).toBe(0);
  expect(resultOf(runDir, 'say-x').trial_id).toBe(before);
});

test('bench check proves each row of the example', async () => {
  const { summary, exitCode } = await benchJson(['check', join(ROOT, 'examples/dataset')]);
  expect(exitCode).toBe(0);
  expect(summary.tasks.map(({ task_id, status }) => `${task_id} ${status}`)).toEqual([
    'log-slowest proven',
    'log-failing proven',
    'log-writer proven',
  ]);
});
