import { existsSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { emit, onlyRunIn, PAID, paidTask, SPEND_A_DOLLAR } from '../../cli/test/stored-run.js';

/** Starts a run of two trials, one at a time. Each spends a dollar and begins a call, which ends when the gate opens. */
export async function gatedRun(cwd = project()) {
  const script = [
    SPEND_A_DOLLAR,
    emit({ type: 'tool_start', id: '1', name: 'sh', input: {}, target: { command: 'make test' } }),
    `until [ -e ${cwd}/open-$N ]; do sleep 0.05; done`,
    emit({ type: 'tool_end', id: '1', status: 'completed', output: 'all is well' }),
    emit({ type: 'text', text: 'yes' }),
  ].join('\n');
  const files = project({ ...PAID, 'a.task.yaml': { ...paidTask('a', script), sandbox: 'none' } });
  const results = join(cwd, 'results');
  const flags = ['--trials', '2', '--concurrency', '1', '--results-dir', results];
  const running = startBench(['run', '.', ...flags], { cwd: files });
  onTestFinished(async () => {
    running.kill();
    await running;
  });
  const trialDir = (number) => join(onlyRunIn(results), `trials/a/default/${number}`);
  await expect.poll(() => existsSync(join(trialDir(1), 'events.jsonl')), { timeout: 100_000 }).toBe(true);
  const runDir = onlyRunIn(results);
  const open = (number) => writeFileSync(join(cwd, `open-${number}`), '');
  return { running, results, runDir, name: basename(runDir), trialDir, open };
}
