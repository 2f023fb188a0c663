// Kills a run of 100 trials at 10 moments, resuming it each time. KILL_SEED picks other moments.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { benchJson, onlyRunIn, stored, task } from './stored-run.js';

const [TASKS, TRIALS, KILLS] = [10, 10, 10];
const seed = Number(process.env.KILL_SEED ?? 1);
/** Each kill comes some milliseconds after some more trials have ended; with none, as the run is being opened. */
const moments = fc.sample(fc.noBias(fc.tuple(fc.nat(9), fc.nat(60))), { seed, numRuns: KILLS });

function resultsIn(dir) {
  const names = existsSync(dir) ? readdirSync(dir, { recursive: true }) : [];
  return names.filter((name) => basename(name) === 'result.json').map((name) => stored(dir, name));
}

function processesWith(word) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(word);
    } catch {
      return false;
    }
  });
}

test('a run that is killed again and again records each trial once, and leaves nothing behind', async () => {
  const [out, workspaces, repo] = [project(), project(), project({ 'file.txt': 'x' })];
  const git = async (...args) => (await execa('git', args, { cwd: repo })).stdout;
  await git('init', '-q', '-b', 'main');
  await git('add', '.');
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Start');
  const nap = `600.${process.pid}${Date.now()}`;
  const script = `setsid sleep ${nap} > /dev/null 2>&1 & echo $BENCH_TRIAL > made; echo yes`;
  const tasks = Array.from({ length: TASKS }, (_, index) => {
    const workspace = index % 5 === 0 ? { git: { repo, ref: 'main', worktree: true } } : { template: 'template' };
    return [`t${index}.task.yaml`, task(`t${index}`, script, { workspace, sandbox: index % 2 ? 'none' : 'auto' })];
  });
  const cwd = project({ ...Object.fromEntries(tasks), 'template/file.txt': 'x' });
  const start = [
    'run',
    '--trials',
    `${TRIALS}`,
    '--concurrency',
    '4',
    '--results-dir',
    out,
    '--workspaces-dir',
    workspaces,
  ];
  const recorded = new Set();

  for (const [round, [trials, delayMs]] of moments.entries()) {
    const running = startBench(round === 0 ? start : ['run', '--resume', onlyRunIn(out)], { cwd });
    onTestFinished(() => void running.kill());
    let said = '';
    const due = new Promise((resolve) => {
      running.stderr.on('data', (chunk) => {
        said += chunk;
        // The first words are warnings of unset variables, which come just before the run is opened.
        const begun = (round > 0 && trials === 0) || said.includes('Writing to');
        if (begun && (said.match(/\] passed/g) ?? []).length >= trials) resolve();
      });
    });
    await Promise.race([due, running]);
    await setTimeout(delayMs);
    running.kill('SIGKILL');
    expect((await running).signal, said).toBe('SIGKILL');
    for (const result of resultsIn(join(onlyRunIn(out), 'trials'))) recorded.add(JSON.stringify(result));
  }
  const { arm, runDir, stderr, exitCode } = await benchJson(['run', '--resume', onlyRunIn(out)]);

  expect(exitCode, stderr).toBe(0);
  expect(arm).toMatchObject({ counts: { passed: TASKS * TRIALS }, not_run: 0 });
  expect(arm.earlier_attempts).toBeGreaterThan(0);
  const final = resultsIn(join(runDir, 'trials'));
  expect(new Set(final.map(({ task_id, trial }) => `${task_id}/${trial}`)).size).toBe(TASKS * TRIALS);
  // No result was ever replaced, or moved aside.
  expect(new Set([...recorded, ...final.map((result) => JSON.stringify(result))]).size).toBe(TASKS * TRIALS);
  expect(resultsIn(join(runDir, 'attempts'))).toEqual([]);
  await expect.poll(() => processesWith(nap), { timeout: 30_000 }).toEqual([]);
  expect(readdirSync(workspaces)).toEqual([]);
  expect(readdirSync(runDir).filter((name) => name.startsWith('.lock'))).toEqual([]);
  expect((await git('worktree', 'list')).split('\n')).toHaveLength(1);
  expect(await git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
}, 600_000);
