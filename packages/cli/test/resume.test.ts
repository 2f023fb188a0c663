import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { benchJson, onlyRunIn, resultOf, rewrite, stored, task } from './stored-run.js';

const SECOND_BREAKS = '[ "$BENCH_TRIAL$MODE" = 2bad ] && exit 75; [ $BENCH_TRIAL = 3 ] && echo no || echo yes';
const BAD = { MODE: 'bad' };

test('a resume needs only the folder, wherever it has moved, and runs only what has no verdict', async () => {
  const secret = 'correct-horse-battery';
  const files = {
    'p/tasks/b.task.yaml': task('b', SECOND_BREAKS, { workspace: { template: 't' } }),
    'p/tasks/t/x': '',
  };
  const root = project(files);
  const define = `agent.options.run=${JSON.stringify(['sh', '-c', SECOND_BREAKS, secret])}`;
  const env = { ...BAD, MY_TOKEN: secret, BENCH_TIMEOUT_SECONDS: '77' };
  const first = await benchJson(['run', join(root, 'p/tasks'), '--trials', '4', '--retries', '0', '-D', define], {
    cwd: join(root, 'p'),
    env,
  });
  expect(first.arm.counts).toMatchObject({ passed: 2, failed: 1, error: 1 });
  expect(readFileSync(join(first.runDir, 'run.json'), 'utf8')).not.toContain(secret);

  renameSync(join(root, 'p'), join(root, 'moved'));
  const runDir = join(root, 'moved', relative(join(root, 'p'), first.runDir));
  const kept = [1, 3].map((trial) => resultOf(runDir, 'b', trial));
  rewrite(root, 'moved/tasks/b.task.yaml', `# A comment\n${readFileSync(join(root, 'moved/tasks/b.task.yaml'))}`);
  rewrite(root, 'moved/tasks/a.task.yaml', task('a', 'echo yes'));
  rewrite(runDir, 'trials/b/default/4/result.json', '');

  expect((await benchJson(['run', '--resume', runDir])).stderr).toContain('Set MY_TOKEN');
  const { arm, stderr, exitCode } = await benchJson(['run', '--resume', runDir], { env: { MY_TOKEN: secret } });
  expect(stderr).toMatch(/left out of it:\n {2}a\/default/);
  expect(stderr).toContain('2 done, 2 to go');
  expect(exitCode).toBe(1);
  expect(arm).toMatchObject({ counts: { passed: 3, failed: 1, error: 0 }, not_run: 0, earlier_attempts: 2 });
  expect([1, 3].map((trial) => resultOf(runDir, 'b', trial))).toEqual(kept);
  expect(stored(runDir, 'attempts/b/default/2/1/result.json').error.code).toBe('temporary_failure');
});

test('a crash stands through retries and resumes, and exit code 75 is tried again', async () => {
  const cwd = project({
    'crash.task.yaml': task('crash', '[ $BENCH_TRIAL = 1 ] && echo yes || kill -KILL $$'),
    'outage.task.yaml': task('outage', '[ "$MODE" = bad ] && exit 75; echo yes'),
  });
  const { runDir, arm } = await benchJson(['run', '--trials', '2', '--retries', '1', '--mock-llm'], { cwd, env: BAD });
  expect(arm).toMatchObject({ counts: { passed: 1, failed: 1, error: 2 }, earlier_attempts: 2 });
  const crashed = resultOf(runDir, 'crash', 2);
  expect((await benchJson(['run', '--resume', runDir])).arm.counts).toMatchObject({ passed: 3, failed: 1, error: 0 });
  expect(resultOf(runDir, 'crash', 2)).toEqual({ ...crashed, stop_reason: 'crashed' });
});

test('each kind of change is named and refused, until the changed tasks are run again', async () => {
  const hidden = { evaluation: [{ name: 'command', params: { run: ['true'], files: 'hidden' } }] };
  const cwd = project({
    'same.task.yaml': task('same', 'echo yes', { solution: 'solution' }),
    'worded.task.yaml': task('worded', 'echo yes'),
    'templated.task.yaml': task('templated', 'echo yes', { workspace: { template: 'template' } }),
    'tested.task.yaml': task('tested', 'echo yes', hidden),
    'scripted.task.yaml': task('scripted', 'sh {{task_dir}}/agent.sh || echo yes'),
    ...Object.fromEntries(['solution/x', 'template/x', 'hidden/x', 'agent.sh'].map((name) => [name, 'echo yes'])),
  });
  const { runDir } = await benchJson(['run', '--trials', '1'], { cwd });
  const same = resultOf(runDir, 'same');
  for (const name of ['solution/x', 'template/x', 'hidden/x', 'agent.sh']) rewrite(cwd, name, 'echo  yes');
  rewrite(cwd, 'worded.task.yaml', task('worded', 'echo no', { prompt: 'Say no.' }));

  const refused = await benchJson(['run', '--resume', runDir]);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr.match(/^ {2}\S+: .*/gm).sort()).toEqual([
    '  scripted/default: agent settings',
    '  templated/default: workspace or template',
    '  tested/default: hidden files',
    '  worded/default: prompt, agent settings',
  ]);
  expect(stored(runDir, 'summary.json').arms[0].counts.passed).toBe(5);
  const other = await benchJson(['run', '--resume', runDir, '--mock-llm', '--trials', '1']);
  expect(other.stderr).toContain('was not started with --mock-llm.');

  expect((await benchJson(['plan', '--resume', runDir, '--rerun-changed'])).summary.pending_trials).toBe(4);
  const { arm } = await benchJson(['run', '--resume', runDir, '--rerun-changed']);
  expect(arm).toMatchObject({ counts: { passed: 4, failed: 1 }, earlier_attempts: 4 });
  expect(resultOf(runDir, 'same')).toEqual(same);
});

test('a run that is going refuses a resume and a regrade, and shares its results folder', async () => {
  const cwd = project({ 'a.task.yaml': task('a', '[ "$MODE" = bad ] && exec sleep 600; echo yes') });
  const out = project();
  const args = ['run', '--trials', '1', '--results-dir', out];
  const running = startBench(args, { cwd, env: BAD });
  const began = () => readdirSync(out).some((id) => existsSync(join(out, id, 'trials/a/default/1/stdout.log')));
  await expect.poll(began, { timeout: 100_000 }).toBe(true);
  const runDir = onlyRunIn(out);
  const [resume, regrade, neighbour] = await Promise.all([
    benchJson(['run', '--resume', runDir]),
    benchJson(['regrade', runDir]),
    benchJson(args, { cwd }),
  ]);
  running.kill('SIGINT');

  expect((await running).stdout).toContain(`bench run --resume ${runDir}`);
  expect(resultOf(runDir, 'a').outcome).toBe('cancelled');
  for (const { stderr } of [resume, regrade])
    expect(stderr).toContain(`in use by another bench (process ${running.pid})`);
  expect([resume.exitCode, regrade.exitCode, neighbour.exitCode]).toEqual([2, 2, 0]);
  expect((await benchJson([...args, '--resume', runDir], { cwd })).arm.counts).toMatchObject({ passed: 1 });
});

test.each([
  ['results', 'head -c 30000 /dev/zero | tr "\\0" x; echo yes'],
  ['workspaces', 'head -c 300000 /dev/zero > big && rm big && echo yes; true'],
])('a full %s disk fails no trial, and the run is finished once there is room', async (disk, script) => {
  const cwd = project({ 'a.task.yaml': task('a', script), 'results/.keep': '' });
  const workspaces = project();
  const small = disk === 'results' ? join(cwd, 'results') : workspaces;
  const steps = `
    mount -t tmpfs -o size=256k small "$1" || exit
    "$0" run --trials 8 --results-dir results --workspaces-dir "$2" > first.log 2>&1; echo "exit $?" >> first.log
    cat results/*/trials/*/*/*/result.json > first-results.log
    mount -o remount,size=32m "$1" && "$0" run --resume results/* --json`;
  const namespace = process.getuid() === 0 ? ['--mount'] : ['--mount', '--map-root-user'];
  const { stdout } = await execa(
    'unshare',
    [...namespace, 'sh', '-c', steps, join(ROOT, 'scripts/bench'), small, workspaces],
    {
      cwd,
      env: { PATH: process.env.PATH, HOME: project() },
      extendEnv: false,
    },
  );

  const log = readFileSync(join(cwd, 'first.log'), 'utf8');
  expect(log).toMatch(/disk that holds \S+ is full/);
  expect(log).toContain('bench run --resume');
  expect(log).toMatch(/exit 2\n$/);
  expect(readFileSync(join(cwd, 'first-results.log'), 'utf8')).not.toContain('"outcome": "failed"');
  expect(JSON.parse(stdout).arms[0].counts).toMatchObject({ passed: 8, failed: 0, error: 0 });
});
