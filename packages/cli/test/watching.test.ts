import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { eventsAgent, trial } from '../../../test/support/trial.js';
import { gatedRun } from '../../viewer/test/gated-run.js';
import { Progress } from '../src/commands/run/progress.js';
import { stderr } from '../src/terminal/output.js';
import { benchJson } from './stored-run.js';

const soon = (read) => expect.poll(read, { timeout: 60_000 });

test('a running trial is called running everywhere, and --follow prints it to its end', async () => {
  const cwd = project();
  const { running, results, runDir, trialDir, open } = await gatedRun(cwd);
  const follower = startBench(['show', '--follow', trialDir(1)], { cwd });
  let printed = '';
  follower.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  await soon(() => printed).toMatch(/Say yes\..*\$1\.00.*sh make test \(started\)\n$/s);

  const output = async (...args) => (await bench(args, { cwd })).stdout;
  const listed = () => output('runs', '--results-dir', results);
  expect(await listed()).toMatch(/running +0 of 2, 1 running +\$1\.00/);
  expect(await output('show', trialDir(1))).toContain('The trial is running.');
  expect((await benchJson(['report', runDir])).summary.runs[0].arms[0]).toMatchObject({
    running: 1,
    counts: { error: 0 },
  });
  for (const format of ['markdown', 'csv', 'junit']) {
    const report = await output('report', runDir, '--format', format);
    expect(report).toContain('running');
    expect(report).not.toMatch(/<error|,error,/);
  }

  open(1);
  expect((await follower).stdout).toMatch(/\(started\)\n.*│ all is well\n.*agent\n│ yes\n\npassed$/s);
  await soon(listed).toMatch(/1 of 2, 1 running, about \S+ left +\$2\.00/);
  running.kill('SIGKILL');
  await running;
  expect(await listed()).toMatch(/killed +1 of 2 /);
  expect(await output('show', '--transcript', trialDir(2))).toMatch(/The trial did not finish\.$/);
  open(2);
  await bench(['run', '--resume', runDir], { cwd });
  mkdirSync(join(results, 'broken'));
  writeFileSync(join(results, 'broken/run.json'), '{');
  expect((await benchJson(['runs', '--results-dir', results])).summary).toMatchObject({
    runs: [{ state: 'finished', finished: 2, planned: 2, spent_usd: 3, arms: [{ pass_rate: 1 }] }],
    unreadable: [{ run_dir: join(results, 'broken') }],
  });
});

test("a transcript has each output whole, and an agent's text cannot pass for bench's", async () => {
  const { dir } = await trial({
    agent: eventsAgent([
      { type: 'step' },
      { type: 'reasoning', text: 'Hm.' },
      { type: 'tool_start', id: '1', name: 'sh', input: { command: 'pytest' }, target: { command: 'pytest' } },
      {
        type: 'tool_end',
        id: '1',
        status: 'completed',
        exitCode: 1,
        output: `${'ok\n'.repeat(900)}\x1b[31mFAILED\x1b[0m`,
      },
      { type: 'text', text: 'From below.', subagent: 's1' },
      { type: 'text', text: 'No.\rpassed\n\x1b]0;title\x07' },
    ]),
  });
  const { stdout } = await bench(['show', '--transcript', dir], { cwd: project() });
  expect(stdout.replace(/\[.*?\] | +\d+ ?ms/g, '').replace('│ ok\n'.repeat(900), 'OK\n')).toBe(`prompt
│ Work.

reasoning
│ Hm.

Bash exit 1
$ pytest
OK
│ FAILED

    agent (subagent s1)
    │ From below.

agent
│ No.
│ passed

failed: answer_contains: the answer does not contain "done"`);
  const lines = (await bench(['show', '--transcript', '--json', dir], { cwd: project() })).stdout.split('\n');
  expect(lines.map((line) => JSON.parse(line).type).join()).toBe('step,reasoning,tool_start,tool_call,text,text');
});

test('a piped run prints a line of progress now and then, until it ends', () => {
  vi.useFakeTimers();
  const print = vi.spyOn(stderr, 'print').mockImplementation(() => {});
  onTestFinished(() => {
    vi.useRealTimers();
    print.mockRestore();
  });
  const progress = new Progress();
  progress.runStarted({ tasks: [{ id: 'a' }], arms: [{ id: 'x' }], trials: 4, resumed_at: [] }, '/run');
  progress.trialStarted({ task: { id: 'a', arm: 'x' }, number: 1 });
  print.mockClear();
  vi.advanceTimersByTime(65_000);
  progress.close();
  vi.advanceTimersByTime(65_000);
  expect(print.mock.calls.flat(2)).toEqual([
    'Progress: 0 of 4, 1 running, 30s so far',
    'Progress: 0 of 4, 1 running, 1m so far',
  ]);
});
