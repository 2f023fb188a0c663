import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import {
  benchJson,
  onlyRunIn,
  PAID,
  paidTask,
  refuse,
  resultOf,
  rewrite,
  SAY_YES,
  SPEND_A_DOLLAR,
  task,
} from './stored-run.js';

const HEAL = ['run', '--heal', '--trials', '1'];
const SAY_NO = SAY_YES.replace('yes', 'no');
const shell = (script) => ({ options: { run: ['sh', '-c', script] } });
const paid = (id, script, more = {}) => ({
  ...paidTask(id, `${SPEND_A_DOLLAR}; ${SAY_NO}`),
  heal: { agent: { options: { script } }, ...more },
});

test("a repair gets the agent's work and commits, and nothing of the graders or the diagnosis", async () => {
  const repo = project({ 'file.txt': 'x' });
  await execa('sh', ['-c', 'git init -q; git add .; git -c user.name=t -c user.email=t@t.invalid commit -qm Start'], {
    cwd: repo,
  });
  const look = 'ls -A . "$HOME" "$TMPDIR"; git log --format=%s';
  const litter = 'touch litter "$HOME/litter" "$TMPDIR/litter"; git commit -q --allow-empty -m Litter';
  const cwd = project({
    'hidden/check.sh': `${litter}\ncat check.sh # the secret\necho "wanted $((6*7))"\ntest -e fixed\n`,
    'a.task.yaml': task('a', 'echo y > file.txt; touch work; git add .; git commit -qm Work', {
      workspace: { git: { repo, worktree: true } },
      evaluation: [{ name: 'command', params: { run: ['sh', 'check.sh'], files: 'hidden' } }],
      heal: { agent: shell(`${look}; ${litter}; if grep -q 'last one'; then touch fixed; fi`) },
    }),
  });
  const { arm, runDir } = await benchJson(HEAL, { cwd });

  const { healing, evaluations } = resultOf(runDir, 'a');
  expect(healing).toMatchObject({ status: 'healed', hops_used: 3 });
  expect(arm.counts.healed).toBe(1);
  const [diagnosis, repair, last] = healing.hops.map((hop) => hop.answer);
  expect(diagnosis).toMatch(/\nwork\n.*Work\nStart/s);
  expect(diagnosis).not.toMatch(/litter|check/i);
  expect(repair).toBe(diagnosis);
  expect(last).not.toContain('check');
  expect(last.match(/litter/gi)).toEqual(['litter', 'Litter']);
  expect(evaluations[0].details).toContain('the secret');
  const prompt = readFileSync(join(runDir, 'trials/a/default/1/healing/3/prompt.md'), 'utf8');
  expect(prompt).toContain('wanted 42');
  expect(prompt).not.toMatch(/the secret|test -e/);
});

test('a pass and an error are left alone, a timeout is healed, and a hop that breaks loses nothing', async () => {
  const cwd = project({
    ...PAID,
    'pass.task.yaml': task('pass', 'echo yes'),
    'refused.task.yaml': paidTask('refused', refuse(400)),
    'late.task.yaml': task('late', 'sleep 600', {
      limits: { timeout_seconds: 0.2 },
      heal: { agent: shell('echo yes'), hop_timeout_seconds: 100 },
    }),
    'slow.task.yaml': task('slow', 'echo no', { heal: { agent: shell('sleep 600'), hop_timeout_seconds: 0.2 } }),
    'down.task.yaml': paid('down', refuse(503)),
  });
  const { arm, runDir } = await benchJson(HEAL, { cwd });

  expect(arm.counts).toMatchObject({ passed: 1, error: 1, healed: 1, failed: 2 });
  expect(arm.healing).toMatchObject({ trials: 3, hops: 8 });
  expect(resultOf(runDir, 'slow').healing.hops.map((hop) => hop.outcome)).toEqual(['timeout', 'timeout', 'timeout']);
  expect(resultOf(runDir, 'down')).toMatchObject({ outcome: 'failed', answer: 'no', healing: { status: 'error' } });
});

test('a repair that read hidden material is not healed, nor is one that other evaluators have not seen', async () => {
  const cwd = project({ ...PAID, 'b.task.yaml': paid('b', `${SPEND_A_DOLLAR}; ${SAY_YES}`) });
  const target = { paths: [join(cwd, 'a.task.yaml')] };
  const read = [
    { type: 'tool_start', id: '1', name: 'Read', input: {}, title: 'task', target },
    { type: 'tool_end', id: '1', status: 'completed', output: 'yes' },
  ].map((event) => `echo '${JSON.stringify(event)}'`);
  rewrite(cwd, 'a.task.yaml', { ...paid('a', [SPEND_A_DOLLAR, ...read, SAY_YES].join('; ')), sandbox: 'none' });
  const { arm, runDir } = await benchJson(HEAL, { cwd });
  expect(resultOf(runDir, 'a').healing).toMatchObject({ status: 'healed', validity: 'contaminated' });
  expect(arm.counts).toMatchObject({ healed: 1, failed: 1 });

  const counted = async () => {
    await bench(['regrade', runDir], { cwd });
    return (await benchJson(['show', join(runDir, 'trials/b/default/1')])).summary.counts_as;
  };
  expect(await counted()).toBe('healed');
  rewrite(cwd, 'b.task.yaml', { ...paid('b', ''), evaluation: [{ name: 'answer_contains', params: { text: 'oui' } }] });
  expect(await counted()).toBe('failed');
});

test('hops count toward the budget, those of a killed run too, and the first attempt outlasts them', async () => {
  const cwd = project({ ...PAID, 'a.task.yaml': paid('a', `${SPEND_A_DOLLAR}; exec sleep 600`) });
  const out = project();
  const killed = startBench(['run', '--heal', '--concurrency', '1', '--results-dir', out], { cwd });
  const spent = () =>
    readdirSync(out).length > 0 &&
    existsSync(join(onlyRunIn(out), 'trials/a/default/1/result.json')) &&
    resultOf(onlyRunIn(out), 'a').healing?.hops[0].metrics.cost_usd;
  await expect.poll(spent, { timeout: 100_000 }).toBe(1);
  killed.kill('SIGKILL');
  await killed;

  const { arm, runDir, stderr } = await benchJson(['run', '--resume', onlyRunIn(out), '--budget-usd', '3.5']);
  expect(stderr).toContain('the budget of $3.5 is used up ($4.00 spent)');
  expect(arm).toMatchObject({ counts: { failed: 2 }, cost_usd: { total: 2 }, healing: { cost_usd: { at_least: 2 } } });
  for (const trial of [1, 2]) expect(resultOf(runDir, 'a', trial).healing.status).toBe('cancelled');
});

test.each([
  [{ agent: { allowed_tools: ['Read'] } }, 'heal.agent.allowed_tools', 'does not enforce'],
  [{ fallback_model: 'big' }, 'heal.fallback_model', 'does not enforce model'],
  [{ agent: { harness: 'pie' } }, 'heal.agent.harness', 'not a known harness'],
  [{ agent: { harness: 'none', env: null } }, 'heal.agent', 'runs no agent'],
  [{ agent: { options: { run: ['no-such-repairer'] } } }, 'agent.harness', 'not installed'],
  [{ max_healing_hops: 4 }, 'heal.max_healing_hops', '3'],
])('plan refuses heal: %j', async (heal, key, message) => {
  const cwd = project({ 'a.task.yaml': task('a', 'echo no', { heal }) });
  const { summary, exitCode } = await benchJson(['plan', '--heal'], { cwd });
  expect(exitCode).toBe(2);
  expect(summary.error.problems).toMatchObject([{ key, message: expect.stringContaining(message) }]);
});
