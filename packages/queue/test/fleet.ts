import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { startValkey } from '../../../test/support/valkey.js';
import { onlyRunIn, PAID, SAY_YES } from '../../cli/test/stored-run.js';

export const until = (condition) => expect.poll(condition, { timeout: 100_000, interval: 20 }).toBeTruthy();

/** An agent signs in at the gate, and waits there until it is opened. */
export const SIGN_IN = 'echo "$WHO $N $$" >> "$GATE/log"';
export const WAIT = 'until [ -e "$GATE/open" ] || [ -e "$GATE/open-$WHO" ]; do sleep 0.05; done';
export const GATED = `${SIGN_IN}; ${WAIT}; ${SAY_YES}`;

/** A task for the `paid` harness, with no sandbox, so that its agent can write at the gate. */
export const scripted = (id, script, model = 'priced') => ({
  id,
  prompt: 'Say yes.',
  sandbox: 'none',
  // It polls at the gate, which is slow under strace.
  policy: { observe: 'events' },
  agent: { harness: 'paid', model, options: { script }, env: ['WHO', 'GATE'] },
  evaluation: [{ name: 'answer_contains', params: { text: 'yes' } }],
});

export function isAlive(pid) {
  return existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

/** Follows a process's stderr, and kills the process when the test ends. */
export function followed(child) {
  let text = '';
  child.stderr.on('data', (chunk) => {
    text += chunk;
  });
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await child;
  });
  const ended = child.then(({ stdout, stderr, exitCode }) => {
    const summary = stdout ? JSON.parse(stdout) : undefined;
    return { summary, arm: summary?.arms?.[0], runDir: summary?.run_dir, stderr, exitCode };
  });
  const says = (pattern) => expect.poll(() => text, { timeout: 100_000, interval: 20 }).toMatch(pattern);
  return { ended, says, text: () => text, kill: (signal) => child.kill(signal) };
}

/** A server and a project, with ways to start coordinators, and workers that each have folders of their own. */
export async function fleet(files, { stallSeconds = 30, env: common = {}, ...server } = {}) {
  const valkey = await startValkey(server);
  const cwd = project({ ...PAID, ...files });
  const gate = project({ log: '' });
  const stall = ['--stall-seconds', String(stallSeconds)];
  const runDir = () => onlyRunIn(join(cwd, '.bench/results'));
  const command = (args, env = {}) => followed(startBench([...args, '--json'], { cwd, env: { ...common, ...env } }));
  return {
    valkey,
    cwd,
    gate,
    runDir,
    command,
    run: (...args) => command(['run', '--queue', valkey.url, ...stall, ...args]),
    resume: (...args) => command(['run', '--resume', runDir(), ...args]),
    async worker(who, { args = ['--harness', 'paid'], env = {}, files = {} } = {}) {
      const home = project({ 'bench.yaml': { plugins: ['./paid.mjs'] }, 'paid.mjs': PAID['paid.mjs'], ...files });
      const workspaces = project();
      const flags = [
        ...(args.includes('--queue') ? [] : ['--queue', valkey.url]),
        '--workspaces-dir',
        workspaces,
        ...stall,
        ...args,
      ];
      const worker = followed(
        startBench(['worker', ...flags], { cwd: home, env: { WHO: who, GATE: gate, ...common, ...env } }),
      );
      await worker.says('is ready');
      return { ...worker, workspaces };
    },
    /** The agents that have signed in. */
    agents: () =>
      [...readFileSync(join(gate, 'log'), 'utf8').matchAll(/^(\w+) (\d+) (\d+)$/gm)].map(([, who, trial, pid]) => ({
        who,
        trial: Number(trial),
        pid,
      })),
    open: (who) => writeFileSync(join(gate, who ? `open-${who}` : 'open'), ''),
    client() {
      const redis = new Redis(valkey.url).on('error', () => {});
      onTestFinished(() => redis.disconnect());
      return redis;
    },
  };
}
