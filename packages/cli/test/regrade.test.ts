import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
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
