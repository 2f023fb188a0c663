import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVERY_CASE, furtherCase } from '../../../test/support/cases.js';
import { resultOf, SAY_YES, SPEND_A_DOLLAR } from '../../cli/test/stored-run.js';
import { fleet, GATED, isAlive, SIGN_IN, scripted, until, WAIT } from './fleet.js';

const TASK = { 'a.task.yaml': scripted('a', `${SPEND_A_DOLLAR}; echo $WHO > who; ${GATED}`) };
const SHORT = { stallSeconds: 2 };
const patchOf = (runDir) => readFileSync(join(runDir, 'trials/a/default/1/changes.patch'), 'utf8');
const whos = (agents) => agents().map(({ who }) => who);

test("a killed worker's trial runs elsewhere and is recorded once, with what both spent", async () => {
  const { run, worker, agents, open } = await fleet(TASK, SHORT);
  const one = await worker('one');
  const running = run('--trials', '1');
  await until(() => agents().length === 1);
  await worker('two');
  one.kill('SIGKILL');
  open('two');
  const { arm, runDir, stderr, exitCode } = await running.ended;

  expect(exitCode, stderr).toBe(0);
  expect(arm).toMatchObject({ counts: { passed: 1 }, earlier_attempts: 1, cost_usd: { at_least: 2 } });
  expect(stderr).toMatch(/requeued +a\/default\/1 +\S+ was lost/);
  expect(patchOf(runDir)).toContain('+two');
  expect(whos(agents)).toEqual(['one', 'two']);
  await until(() => !isAlive(agents()[0].pid));
});

furtherCase('a worker that was only paused cannot record the trial that it has lost', async () => {
  const { run, worker, agents, open } = await fleet(TASK, SHORT);
  const one = await worker('one');
  const running = run('--trials', '1');
  await until(() => agents().length === 1);
  one.kill('SIGSTOP');
  open('one');
  await worker('two');
  await until(() => agents().length === 2);
  one.kill('SIGCONT');
  await one.says(/dropped .* given to another worker/);
  open();
  const { arm, runDir, stderr } = await running.ended;

  expect(arm.counts.passed).toBe(1);
  expect(stderr.match(/\[1\/1\]/g)).toHaveLength(1);
  expect(patchOf(runDir)).toContain('+two');
  expect(whos(agents)).toEqual(['one', 'two']);
});

test('a resumed run collects what was finished and joins what still runs, and nothing began meanwhile', async () => {
  const script = `${SIGN_IN}; ${SPEND_A_DOLLAR}; [ $N = 1 ] && WHO=first; ${WAIT}; ${SAY_YES}`;
  const { run, resume, worker, agents, open, client } = await fleet({ 'a.task.yaml': scripted('a', script) });
  const one = await worker('one');
  const killed = run('--trials', '4');
  await until(() => agents().length === 2);
  killed.kill('SIGKILL');
  await killed.ended;
  open('first');
  await one.says(/passed .*a\/default\/1/);
  const redis = client();
  const [evidence] = await redis.keys('bench:evidence:*');
  expect(await redis.ttl(evidence)).toBeGreaterThan(0);
  await until(async () => (await redis.keys('bench:lane-*:wait')).length === 0);
  expect(agents()).toHaveLength(2);

  const resumed = resume();
  await resumed.says(/passed +a\/default\/1/);
  open();
  expect((await resumed.ended).arm).toMatchObject({
    counts: { passed: 4 },
    earlier_attempts: 0,
    cost_usd: { total: 4 },
  });
  expect(
    agents()
      .map(({ trial }) => trial)
      .sort(),
  ).toEqual([1, 2, 3, 4]);
});

test('a trial under a budget stops when its coordinator dies, and the resumed run counts what it spent', async () => {
  const { run, resume, worker, agents } = await fleet(TASK, SHORT);
  const one = await worker('one');
  const killed = run('--trials', '1', '--budget-usd', '2');
  await until(() => agents().length === 1);
  killed.kill('SIGKILL');
  await one.says('cancelled');

  const { summary, arm } = await resume().ended;
  expect(summary.halted.message).toContain('the budget of $2 is used up ($2.00 spent)');
  expect(arm).toMatchObject({ counts: { cancelled: 1 }, earlier_attempts: 1 });
});

test.each(EVERY_CASE ? [true, false] : [false])(
  'a restarted server loses no trial, and none runs twice (persistence: %s)',
  async (persists) => {
    const script = `${SIGN_IN}; [ $N = 1 ] && WHO=first; [ $N = 2 ] && WHO=second; ${WAIT}; cat template.txt >&2; ${SAY_YES}`;
    const task = { ...scripted('a', script), workspace: { template: 'template' } };
    const files = { 'a.task.yaml': task, 'template/template.txt': 'from the template' };
    const { run, worker, agents, open, valkey } = await fleet(files, { persists });
    const one = await worker('one', { args: ['--harness', 'paid', '--concurrency', '3'] });
    const running = run('--trials', '6');
    await until(() => agents().length === 3);

    // The first is on the server and not collected, the second ends in the outage, two run through it, and two wait.
    running.kill('SIGSTOP');
    open('first');
    await one.says(/passed .*a\/default\/1/);
    await until(() => agents().length === 4);
    await valkey.stop();
    running.kill('SIGCONT');
    open('second');
    await until(() => !isAlive(agents().find(({ trial }) => trial === 2).pid));
    await valkey.start();
    await worker('two');
    await until(() => agents().length === 6);
    open();
    const { arm, runDir, stderr } = await running.ended;

    expect(arm, stderr).toMatchObject({ counts: { passed: 6 }, earlier_attempts: 0 });
    expect(
      agents()
        .map(({ trial }) => trial)
        .sort(),
    ).toEqual([1, 2, 3, 4, 5, 6]);
    expect(readFileSync(join(runDir, 'trials/a/default/6/stderr.log'), 'utf8')).toBe('from the template');
  },
);

furtherCase(
  'with the server gone, Ctrl-C still ends a coordinator and a worker, and the run can be finished locally',
  async () => {
    const { run, command, runDir, worker, agents, open, valkey, gate } = await fleet(TASK);
    const one = await worker('one');
    const running = run('--trials', '1');
    await until(() => agents().length === 1);
    await valkey.stop();
    await Promise.all([running.says('does not answer'), one.says('does not answer')]);
    running.kill('SIGINT');
    one.kill('SIGINT');
    await one.says('Interrupt again');
    one.kill('SIGINT');

    expect(await running.ended).toMatchObject({ exitCode: 130, arm: { not_run: 1 } });
    expect((await one.ended).exitCode).toBe(0);
    expect(isAlive(agents()[0].pid)).toBe(false);
    open();
    const local = await command(['run', '--resume', runDir(), '--no-queue'], { WHO: 'local', GATE: gate }).ended;
    expect(local.exitCode, local.stderr).toBe(0);
    expect(patchOf(local.runDir)).toContain('+local');
  },
);

test('a worker finishes its trials on one signal, and hands them on at a second', async () => {
  const { run, worker, agents, open } = await fleet(TASK);
  const args = ['--harness', 'paid', '--concurrency', '1'];
  const [one, two] = await Promise.all([worker('one', { args }), worker('two', { args })]);
  const running = run('--trials', '3', '--retries', '0');
  await until(() => agents().length === 2);
  for (const { kill, says } of [one, two]) await (kill('SIGTERM') && says('Taking no more trials'));
  two.kill('SIGTERM');
  open('one');

  for (const { ended, workspaces } of [one, two]) {
    expect((await ended).exitCode).toBe(0);
    expect(readdirSync(workspaces)).toEqual([]);
  }
  open();
  await worker('three');
  const { arm, runDir, stderr } = await running.ended;
  expect(arm).toMatchObject({ counts: { passed: 3 }, earlier_attempts: 1 });
  expect(stderr).toContain('its worker stopped it');
  expect(whos(agents).sort()).toEqual(['one', 'three', 'three', 'two']);
  expect(resultOf(runDir, 'a', agents().find(({ who }) => who === 'one').trial).outcome).toBe('passed');
});

furtherCase('a trial that is lost on one worker after another is left unrun', async () => {
  const { run, worker, agents } = await fleet(TASK, SHORT);
  const names = ['one', 'two', 'three'];
  const workers = await Promise.all(names.map((who) => worker(who)));
  const running = run('--trials', '1');
  for (const index of names.keys()) {
    await until(() => agents().length > index);
    workers[names.indexOf(agents()[index].who)].kill('SIGKILL');
  }
  const { arm, stderr, exitCode } = await running.ended;

  expect(stderr).toContain('a/default/1 is left unrun: it was lost on a worker 3 times');
  expect([exitCode, arm.not_run]).toEqual([2, 1]);
});

furtherCase('files that expire while a trial waits are sent again', async () => {
  const { run, worker, client, open } = await fleet(TASK);
  open();
  const running = run('--trials', '1');
  const redis = client();
  await until(async () => (await redis.keys('bench:lane-*:wait')).length > 0);
  await redis.del(await redis.keys('bench:files:*'));
  const one = await worker('one');

  expect((await running.ended).arm).toMatchObject({ counts: { passed: 1 }, earlier_attempts: 0 });
  expect(one.text()).toContain('the server no longer has its files');
});
