import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HarnessContractError, TaskResolutionError } from '@bench/core';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../../test/support/project.js';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';

const EVIDENCE = [
  'changes.patch',
  'events.jsonl',
  'metrics.json',
  'prompt.md',
  'result.json',
  'stderr.log',
  'stdout.log',
];

describe('every ending leaves a full record and no workspace', () => {
  test.for([
    ['echo done', 'passed', 'completed', undefined],
    ['echo no', 'failed', 'completed', undefined],
    ['true', 'failed', 'completed', undefined],
    ['echo done; echo boom >&2; exit 7', 'passed', 'crashed', { stop_details: 'the agent exited 7: boom' }],
    ['kill -SEGV $$', 'failed', 'crashed', { stop_details: 'the agent was ended by SIGSEGV', score: 0 }],
    ['echo done; exit 75', 'error', 'error', { error: { code: 'temporary_failure', message: 'the agent exited 75' } }],
  ])('%s', async ([script, outcome, stop_reason, rest]) => {
    const { result, dir, read, workspacesDir } = await trial({ agent: shellAgent(script) });
    expect(result).toMatchObject({ outcome, stop_reason, error: null, ...rest });
    expect(readdirSync(dir)).toEqual(expect.arrayContaining(EVIDENCE));
    expect(JSON.parse(read('result.json'))).toEqual(result);
    expect(readdirSync(workspacesDir)).toEqual([]);
  });

  test('a timeout, even of an agent that ignores SIGTERM', async () => {
    const agent = shellAgent('trap "" TERM; echo done; sleep 600');
    const { result, read } = await trial({ agent, limits: { timeout_seconds: 2 } });
    expect(result).toMatchObject({ outcome: 'passed', stop_reason: 'timeout', score: 1 });
    expect(read('stdout.log')).toBe('done\n');
  });

  test('a timeout of work that does not pass', async () => {
    const { result } = await trial({ agent: shellAgent('sleep 600'), limits: { timeout_seconds: 1 } });
    expect(result).toMatchObject({
      outcome: 'timeout',
      stop_reason: 'timeout',
      score: 0,
      evaluations: [{ passed: false }],
    });
  });

  test.for([
    ['before its first model call', [], 'error', 'error'],
    ['after it', [{ type: 'step' }], 'failed', 'crashed'],
  ])('a harness that breaks %s', async ([, events, outcome, stop_reason]) => {
    const fault = { type: 'fault', source: 'harness', message: 'broke' };
    for (const agent of [eventsAgent(events, 'exit 1'), eventsAgent([...events, fault])]) {
      expect((await trial({ agent })).result).toMatchObject({ outcome, stop_reason });
    }
  });

  test('an abort', async () => {
    const { result } = await trial({ agent: shellAgent('sleep 600') }, {}, { signal: AbortSignal.timeout(300) });
    expect(result).toMatchObject({ outcome: 'cancelled', stop_reason: 'cancelled', error: null });
  });
});

test('the prompt is stored and delivered byte for byte', async () => {
  const prompt = `-@/ é\r\n${'x'.repeat(300_000)} {{task_dir}} \n`;
  const { result, read } = await trial({ prompt, agent: shellAgent('cat') });
  expect(result.answer).toBe(prompt);
  expect(read('prompt.md')).toBe(prompt);
  expect(result.provenance.prompt_sha256).toBe(createHash('sha256').update(prompt).digest('hex'));
});

test('the agent inherits only the variables that the task names', async () => {
  vi.stubEnv('NAMED', 'yes');
  vi.stubEnv('UNNAMED', 'no');
  onTestFinished(() => void vi.unstubAllEnvs());
  const script = 'echo "$NAMED,$UNNAMED,$BENCH_TASK_ID,$BENCH_ARM,$BENCH_TRIAL,$(ls -A "$HOME")"';
  const { result } = await trial({ agent: { ...shellAgent(script), env: ['NAMED'] } });
  expect(result.answer).toBe('yes,,sample,default,1,\n');
  expect(result.metrics).toMatchObject({ tokens: null, cost_usd: null, step_count: null, usage_complete: false });
});

test('the patch turns the template into what the agent left', async () => {
  const script = `echo new > 'a é.txt'; echo two > edit; rm gone; touch same; printf '\\0\\1' > bin; chmod +x mode
    ln -s edit link; mkfifo pipe; mkdir .git; echo x > .git/HEAD; echo '*' > .gitignore`;
  const files = { 'w/edit': 'one\n', 'w/gone': 'x\n', 'w/same': 's\n', 'w/mode': 'm\n' };
  const { dir, taskDir, read } = await trial({ agent: shellAgent(script), workspace: { template: 'w' } }, files);

  const copy = project();
  cpSync(join(taskDir, 'w'), copy, { recursive: true });
  await execa('git', ['apply', join(dir, 'changes.patch')], { cwd: copy });
  expect(readdirSync(copy).sort()).toEqual(['.gitignore', 'a é.txt', 'bin', 'edit', 'link', 'mode', 'same']);
  expect(readFileSync(join(copy, 'edit'), 'utf8')).toBe('two\n');
  expect([...readFileSync(join(copy, 'bin'))]).toEqual([0, 1]);
  expect(readlinkSync(join(copy, 'link'))).toBe('edit');
  expect(statSync(join(copy, 'mode')).mode & 0o100).toBe(0o100);
  expect(read('changes.patch')).not.toContain('same');
  expect(existsSync(join(taskDir, 'w/gone'))).toBe(true);
});

describe('bad configuration throws', () => {
  test('a setting outside the contract', async () => {
    await expect(trial({ agent: { ...shellAgent('true'), allowed_tools: ['Read'] } })).rejects.toThrow(
      HarnessContractError,
    );
  });

  test('a program that is not installed', async () => {
    const error = await trial({ agent: { harness: 'command', options: { run: ['no-such-agent'] } } }).catch((e) => e);
    expect(error).toBeInstanceOf(TaskResolutionError);
    expect(error.message).toMatch(/task\.yaml:\d+.*no-such-agent is not on PATH[\s\S]*fix: install it/);
  });

  test('workspaces inside a repository', async () => {
    const workspacesDir = join(project({ '.git/HEAD': '' }), 'spaces');
    await expect(trial({ agent: shellAgent('true') }, {}, { workspacesDir })).rejects.toThrow(
      'inside the git repository',
    );
  });
});

test('graders see what the agent said and did, though the evidence is redacted', async () => {
  vi.stubEnv('POSTGRES_PASSWORD', 'postgres');
  onTestFinished(() => void vi.unstubAllEnvs());
  const encoded = btoa('postgres');
  const agent = eventsAgent([
    { type: 'step' },
    { type: 'tool_start', id: '1', name: 'sh', input: { command: 'psql postgres' } },
    { type: 'tool_end', id: '1', status: 'completed', output: '' },
    { type: 'text', text: 'It is postgres,\n' },
    { type: 'text', text: `or ${encoded}` },
  ]);
  const { result, read } = await trial({
    agent,
    evaluation: [
      { name: 'answer_contains', params: { text: `postgres,\nor ${encoded}` } },
      { name: 'tool_called', params: { tool: 'Bash', input_pattern: 'psql postgres$' } },
    ],
  });
  expect(result.outcome).toBe('passed');
  expect(read('events.jsonl') + read('result.json')).not.toContain('postgres');
});

test('what an evaluator quotes of the answer holds no part of a secret', async () => {
  const key = `sk-${'Zq8Xv2LmT9'.repeat(15)}`;
  vi.stubEnv('SOME_API_KEY', key);
  onTestFinished(() => void vi.unstubAllEnvs());
  const evaluation = [{ name: 'json_check', params: { assertions: [{ equals: 1 }] } }];
  for (const answer of [`"${key}"`, key]) {
    const { result, read } = await trial({ agent: shellAgent(`echo '${answer}'`), evaluation });
    expect(result.outcome).toBe('failed');
    expect(read('result.json')).not.toContain('Zq8Xv');
  }
});
