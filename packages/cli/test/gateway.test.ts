import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { failure, provider, REAL_KEY, replies, running } from '../../../test/support/provider.js';
import { benchJson, stored } from './stored-run.js';

const ANSWERS = { name: 'answer_contains', params: { text: 'done' } };
const JUDGED = { name: 'llm_judge', params: { rubric: 'It is done.' } };
const verdict = {
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({
    choices: [{ message: { role: 'assistant', content: '{"feedback":"Good.","score":90}' }, finish_reason: 'stop' }],
  }),
};
const isJudge = ({ body }) => body.model === 'judge';

async function atStandIn(answer, task = {}) {
  const { url, requests } = await provider(answer);
  const cwd = project({
    'bench.yaml': {
      plugins: [join(ROOT, 'test/support/caller-plugin.mjs')],
      judge: { model: 'openai/judge' },
      prices: { m: { input: 10_000, output: 0 } },
    },
    'a/task.yaml': {
      id: 'a',
      prompt: 'Go.',
      agent: { harness: 'caller', model: 'm' },
      workspace: { template: 'files' },
      evaluation: [ANSWERS],
      ...task,
    },
    'a/files/note.txt': 'one\n',
  });
  return { cwd, requests, env: { OPENAI_API_KEY: REAL_KEY, OPENAI_BASE_URL: `${url}/v1` } };
}

const ONE_AT_A_TIME = ['run', '--trials', '9', '--concurrency', '1'];

test("a call past the run's budget is not forwarded", async () => {
  const { cwd, env, requests } = await atStandIn(running('true', 'true'));
  const { summary } = await benchJson([...ONE_AT_A_TIME, '--budget-usd', '3.5'], { cwd, env });
  expect(summary.halted.reason).toBe('budget');
  expect(requests).toHaveLength(4);
});

test.for([
  ['a limit of hours', failure(429, 'Limited.', { 'retry-after': '7200' }), 1, /Resume after \d{4}-/],
  ['an unknown model', failure(404, 'No such model.'), 3, /Correct the model's name/],
])('%s halts the run, and is not tried again', async ([, reply, calls, advice]) => {
  const { cwd, env, requests } = await atStandIn(reply);
  const { summary, exitCode } = await benchJson(ONE_AT_A_TIME, { cwd, env });
  expect([exitCode, requests.length]).toEqual([2, calls]);
  expect(summary.halted.message).toMatch(advice);
});

test("a model's refusal stays in the pass rate, and is not tried again", async () => {
  const { cwd, env, requests } = await atStandIn(replies.chat({ text: 'No.', stop: 'content_filter' }));
  const { stdout, exitCode } = await bench(['run', '--trials', '1'], { cwd, env });
  expect([exitCode, requests.length]).toEqual([1, 1]);
  expect(stdout).toContain('failed default: the model refused');
});

test("a judge's 401 halts after one agent, and regrade is advised", async () => {
  const { cwd, env, requests } = await atStandIn(
    (request) => (isJudge(request) ? failure(401, 'Bad key.') : replies.chat()),
    { evaluation: [JUDGED] },
  );
  const { all } = await bench(ONE_AT_A_TIME, { cwd, env });
  expect(requests.filter((request) => !isJudge(request))).toHaveLength(1);
  expect(all).toMatch(/To grade the finished work: bench regrade \S+/);
});

test('a failure after a refusal shows the line to add', async () => {
  const { cwd, env } = await atStandIn(running('curl -s https://pypi.org/'), {
    evaluation: [{ name: 'answer_contains', params: { text: 'never' } }],
  });
  const { stdout } = await bench(['run', '--trials', '1'], { cwd, env });
  expect(stdout).toContain(
    'The network refused pypi.org. If the task needs that, write: network: {allow: [registries]}',
  );
});

describe('--replay', () => {
  async function recorded(task) {
    const agent = running('cat note.txt', 'cp note.txt copy.txt');
    const { cwd, env, requests } = await atStandIn((request) => (isJudge(request) ? verdict : agent(request)), task);
    const { runDir } = await benchJson(['run', '--trials', '2'], { cwd, env });
    requests.length = 0;
    // From another folder, and with no key.
    const replay = (...flags) => benchJson(['run', '--replay', runDir, ...flags], { cwd: project() });
    return { cwd, runDir, requests, replay };
  }
  const resultIn = (runDir, trial = 1) => stored(runDir, `trials/a/default/${trial}/result.json`);

  test('plays the agent and its judge again, and keeps the replay apart from real runs', async () => {
    const { cwd, runDir, requests, replay } = await recorded({ evaluation: [ANSWERS, JUDGED] });
    const history = () => readdirSync(join(cwd, 'bench-history'), { recursive: true });
    const before = history();
    const again = await replay();
    const [first, second] = [resultIn(runDir), resultIn(again.runDir)];
    expect(requests).toEqual([]);
    expect(again.summary.replay_of).toBe(stored(runDir, 'run.json').run_id);
    expect(second).toMatchObject({
      outcome: 'passed',
      answer: first.answer,
      changes: first.changes,
      evaluations: first.evaluations,
      replay: { drift: [], unused_replies: 0 },
    });
    expect(history()).toEqual(before);
    expect((await bench(['trends', '--json'], { cwd })).stdout).not.toContain(again.summary.run_id);
    for (const command of [['compare'], ['report', '--format', 'csv'], ['report', '--format', 'html']]) {
      expect((await bench([...command, runDir, again.runDir], { cwd })).stderr).toContain('is a replay and run');
    }
    expect((await bench(['report', '--format', 'csv'], { cwd })).stdout).not.toContain(again.summary.run_id);
    expect((await bench(['report', again.runDir, '--format', 'markdown'], { cwd })).stdout).toContain(
      'This is a replay',
    );
  });

  test("reports drift, and gives no judge's verdict on other work", async () => {
    const { cwd, runDir, replay } = await recorded({ evaluation: [JUDGED] });
    writeFileSync(join(cwd, 'a/files/note.txt'), 'two\n');
    const result = resultIn((await replay('--trials', '1')).runDir);
    expect(result.replay.drift).toEqual([{ call: 2, recorded: 'one\n', replayed: 'two\n' }]);
    expect(result.error.message).toContain('the judge is asked about other work');
    expect((await bench(['run', '--replay', runDir], { cwd })).stdout).toContain('2 trials drifted');
  });

  test('a missing reply or recording is an error', async () => {
    const { runDir, replay } = await recorded({ limits: { max_turns: 1 } });
    rmSync(join(runDir, 'trials/a/default/2/exchanges.jsonl'));
    const again = await replay('-D', 'limits.max_turns=5');
    expect([1, 2].map((trial) => resultIn(again.runDir, trial).error)).toMatchObject([
      { code: 'replay_missing', message: expect.stringContaining('no reply to model call 2') },
      { code: 'replay_missing', message: expect.stringContaining('there is no recording at') },
    ]);
    expect(existsSync(join(again.runDir, 'attempts'))).toBe(false);
  });

  test('refuses what it has no replies for', async () => {
    const { cwd, runDir } = await recorded();
    const generic = ['--harness', 'command', '-D', 'agent.model=null', '-D', 'agent.options.run=[echo]'];
    for (const [flags, message] of [
      [['--trials', '3'], '--trials cannot be more'],
      [['--mock-llm'], 'was not scripted'],
      [generic, 'cannot be replayed'],
    ]) {
      expect(await bench(['run', '--replay', runDir, ...flags], { cwd })).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(message),
      });
    }
  });
});

test("a simulated user's 401 halts the run after one agent", async () => {
  const talking = {
    id: 'a',
    prompt: 'Go.',
    user: { goal: 'Stop.' },
    mock: [{ say: 'Why?' }],
    mock_user: [{ error: 401 }],
  };
  const cwd = project({
    'a.task.yaml': { ...talking, evaluation: [{ name: 'answer_contains', params: { text: 'Why' } }] },
  });
  const { summary } = await benchJson(['run', '--harness', 'pi', '--mock-llm', '--concurrency', '1'], { cwd });
  expect(summary).toMatchObject({ halted: { reason: 'user_failed' }, arms: [{ counts: { error: 1 }, not_run: 2 }] });
});
