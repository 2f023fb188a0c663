import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { repository } from '../../core/test/repository.js';
import { benchJson } from './stored-run.js';

const exists = (...expected_files) => [{ name: 'file_exists', params: { expected_files } }];
const statuses = ({ summary }) => Object.fromEntries(summary.tasks.map(({ task_id, status }) => [task_id, status]));

test('defaults give the workspace, prepare, setup and evaluation, and a task replaces or unsets them', async () => {
  const { repo } = repository();
  const running = (script) => [{ name: 'command', params: { run: ['sh', '-c', script] } }];
  const task = (id, more) => ({ id, prompt: 'Make it.', solution: 'solution', ...more });
  const cwd = project({
    'bench.yaml': {
      defaults: {
        workspace: { template: 'start', files: { shared: '' } },
        prepare: { run: ['touch', 'prepared'], cache_key: ['given'] },
        setup: 'hook.mjs',
        evaluation: [{ name: 'command', params: { run: ['sh', 'check'], files: 'hidden' } }],
      },
    },
    'start/given': '',
    'hook.mjs': "import fs from 'node:fs'; export default () => fs.writeFileSync('seeded', '');",
    'tasks/a/task.yaml': task('inherits', { workspace: { files: { own: '' } } }),
    'tasks/a/hidden/check': 'ls given shared own prepared seeded made',
    'tasks/a/solution/made': '',
    'tasks/b/task.yaml': task('replaces', {
      workspace: { git: { repo } },
      prepare: { run: ['touch', 'other'] },
      setup: null,
      evaluation: running('ls fix.txt other made && ! ls given && ! ls seeded'),
    }),
    'tasks/b/solution/made': '',
  });
  expect(statuses(await benchJson(['check'], { cwd }))).toEqual({ inherits: 'proven', replaces: 'proven' });
});

test('a row gives the commit and the solution', async () => {
  const { repo, asked } = repository();
  const cwd = project({
    'bench.yaml': { defaults: { workspace: { git: { repo } }, evaluation: exists('{{row.has}}', 'made') } },
    'rows.csv': `id,commit,has\nold,${asked},a.txt\nnew,main,fix.txt\nwrong,asked,fix.txt\n`,
    ...Object.fromEntries(['old', 'new', 'wrong'].map((id) => [`solutions/${id}/made`, ''])),
    'task.yaml': {
      id: 'at',
      dataset: 'rows.csv',
      prompt: 'Make it.',
      workspace: { git: { ref: '{{row.commit}}' } },
      solution: 'solutions/{{row.id}}',
    },
  });
  expect(statuses(await benchJson(['check'], { cwd }))).toEqual({
    'at-old': 'proven',
    'at-new': 'proven',
    'at-wrong': 'failed',
  });
});

test('what no layer gives is missing, and a row cannot leave the folder or become a script', async () => {
  const rows = { dataset: 'rows.csv', prompt: 'x', evaluation: exists('made') };
  const cwd = project({
    'bench.yaml': { defaults: { agent: { harness: 'none' }, prepare: { run: ['echo', '{{row.id}}'] } } },
    'rows.csv': 'id,path\none,../other\n',
    'a.task.yaml': { id: 'bare', prompt: 'x', workspace: { git: { ref: 'main' } } },
    'b.task.yaml': { id: 'leaves', ...rows, solution: '{{row.path}}', solution_run: ['sh', '-c', 'cat {{row.path}}'] },
  });
  const { stderr, exitCode } = await bench(['plan'], { cwd });
  expect(exitCode).toBe(3);
  for (const message of [
    /a\.task\.yaml.* evaluation.* is missing/,
    /a\.task\.yaml.* workspace\.git\.repo.* is missing/,
    /bench\.yaml:\d+.* prepare\.run: takes no \{\{row\.FIELD\}\}/,
    /"\.\.\/other" leaves the task's folder/,
    /solution_run: would splice a row's text into a script/,
  ])
    expect(stderr.replace(/\n +/g, ' ')).toMatch(message);
});
