import { scriptedModel } from '@bench/mock-model';
import { describe, expect, test } from 'vitest';
import { chatAgent as agent, shellAgent, trial } from '../../../test/support/trial.js';
import { createJudge } from '../../judge/src/index.js';

const says = (text) => [{ name: 'answer_contains', params: { text } }];
const passes = (script, params = {}) => [{ name: 'command', params: { run: ['sh', '-c', script], ...params } }];
const verdicts = ({ evaluations }) => evaluations.map(({ follow_up, score }) => [follow_up, score]);

describe('follow_ups', () => {
  test.each(['bubblewrap', 'none'])(
    'a step is graded on its own work, unseen by the agent, under %s',
    async (sandbox) => {
      const watcher =
        '(while :; do cat secret.txt "$HOME/left" >>/dev/null 2>&1 && touch seen; cat secret.txt >>stolen 2>/dev/null; done) >/dev/null &';
      const grader =
        'cp secret.txt "$HOME/left"; cp secret.txt "$TMPDIR"; sleep 0.2; touch litter; test "$(cat sub/stage)" = $0';
      const stage = (name) => [{ name: 'command', params: { run: ['sh', '-c', grader, name], files: 'hidden' } }];
      const { result, events, read } = await trial(
        {
          agent,
          sandbox,
          prompt: `mkdir sub; echo one >sub/stage; ${watcher} cd sub; echo first`,
          follow_ups: [
            { evaluation: [...stage('one'), ...says('first')] },
            { prompt: 'echo two >stage; echo second', evaluation: stage('two') },
            'ls -A ..; cat ../stolen; grep -rl MARK "$HOME" "$TMPDIR"; jobs >jobs; cut -c1-13 jobs; echo done',
          ],
          evaluation: [...says('done'), ...passes('test ! -e secret.txt')],
        },
        { 'hidden/secret.txt': 'MARK' },
      );
      expect(result).toMatchObject({ outcome: 'passed', conversation: { messages: 2, ended_by: 'last_follow_up' } });
      expect(result.answer).toBe('stolen\nsub\n[1] + Running\ndone');
      expect(verdicts(result).map(([step]) => step)).toEqual([1, 1, 2, undefined, undefined]);
      expect(events().filter(({ type }) => type === 'user')[0].text).toBe('echo two >stage; echo second');
      expect(read('follow-ups/1/changes.patch')).toContain('+one');
    },
  );

  test('a failed step fails the trial, and the conversation goes on', async () => {
    const follow_ups = [{ prompt: 'echo no', evaluation: says('yes') }, 'echo done'];
    const { result } = await trial({ agent, prompt: 'echo yes', follow_ups });
    expect(result).toMatchObject({ outcome: 'failed', score: 0.5, answer: 'done' });
    expect(result.evaluations[0].details).toMatch(/^follow-up 1: /);
  });

  test('a limit holds over the whole conversation, and a step that was not reached scores 0', async () => {
    const steps = ['echo a', 'echo b', 'echo c'].map((prompt) => ({ prompt, evaluation: passes('true') }));
    const { result } = await trial({
      agent,
      prompt: 'echo hi',
      follow_ups: steps,
      limits: { max_turns: 2 },
      evaluation: passes('true'),
    });
    expect(result).toMatchObject({ outcome: 'failed', stop_reason: 'max_turns', conversation: { ended_by: 'agent' } });
    expect(verdicts(result)).toEqual([
      [1, 1],
      [2, 1],
      [3, 0],
      [undefined, 1],
    ]);
  });

  test("the time limit adds up the agent's turns, and leaves grading out", async () => {
    const limits = { timeout_seconds: 1.5 };
    const [slowAgent, slowGrader] = await Promise.all([
      trial({ agent, limits, prompt: 'echo a; sleep 1', follow_ups: ['sleep 1; echo done'] }),
      trial({ agent, limits, prompt: 'echo a', follow_ups: [{ evaluation: passes('sleep 1.6') }, 'echo done'] }),
    ]);
    expect([slowAgent.result.outcome, slowGrader.result.outcome]).toEqual(['timeout', 'passed']);
  });

  test('an agent that leaves in mid-conversation has not passed on its earlier answer', async () => {
    const { result } = await trial({
      agent,
      prompt: 'echo done',
      follow_ups: ['exit 0', { prompt: 'echo b', evaluation: says('b') }],
    });
    expect(result).toMatchObject({ outcome: 'failed', answer: '', score: 0, conversation: { ended_by: 'agent' } });
  });

  test("a step's broken grader is an error, and no further message is paid for", async () => {
    const evaluation = [{ name: 'command', params: { run: ['no-such-program'] } }];
    const { result } = await trial({ agent, prompt: 'echo a', follow_ups: [{ evaluation }, 'echo done'] });
    expect(result).toMatchObject({ outcome: 'error', error: { code: 'grader_failed' }, conversation: { messages: 0 } });
  });

  test("a dataset's row fills the follow-ups", async () => {
    const follow_ups = ['echo {{row.word}}', { evaluation: says('{{row.word}}') }, { prompt: 'echo done {{row.id}}' }];
    const files = { 'rows.csv': 'id,word\na,plum\n' };
    const { result } = await trial({ agent, prompt: 'echo hi', dataset: 'rows.csv', follow_ups }, files, { row: 'a' });
    expect(result).toMatchObject({ outcome: 'passed', answer: 'done a' });
  });

  test.each([
    [{ agent: shellAgent('true'), follow_ups: ['x'] }, /follow_ups: the harness "command" takes no further message/],
    [{ follow_ups: ['x'], user: { goal: 'y' } }, /user: cannot stand beside follow_ups/],
    [{ follow_ups: [{}] }, /follow_ups: needs a prompt, an evaluation or both/],
    [{ follow_ups: [' '] }, /follow_ups: must not be blank/],
    [{ follow_ups: [{ evaluation: [{ name: 'comand' }] }] }, /follow_ups\[0\].evaluation\[0\].name: .*\n.*"command"/s],
    [{ follow_ups: [{ evaluation: passes('true', { files: '../x' }) }] }, /follow_ups\[0\].*files: .*leaves/],
    [{ follow_ups: [{ evaluation: says('x') }], heal: { enabled: true } }, /heal: cannot repair/],
    [{ user: { goal: 'y' } }, /user: no plugin brings a model/],
  ])('%j is refused', async (task, message) => {
    await expect(trial({ agent, ...task })).rejects.toThrow(message);
  });
});

describe('user', () => {
  const user = { persona: 'Terse.', goal: 'A settings file in TOML.' };
  const talk = (task, files) =>
    trial({ agent, prompt: 'echo TOML or YAML?', user, ...task }, files, {
      plugins: [createJudge()],
      mockLlm: scriptedModel,
    });

  test('the model is shown the conversation and nothing hidden, and its cost is kept apart', async () => {
    const { result, read } = await talk(
      {
        mock_user: ['echo done in TOML'],
        solution: 'solution',
        solution_answer: 'MARK',
        evaluation: [...says('done'), ...passes('true MARK', { files: 'hidden' })],
      },
      { 'solution/a': 'MARK', 'hidden/b': 'MARK' },
    );
    expect(result).toMatchObject({ outcome: 'passed', judging: null, metrics: { tokens: null } });
    expect(result.conversation).toMatchObject({ messages: 1, ended_by: 'user', user: { tokens: { total: 240 } } });
    expect(result.conversation.user.cost_usd).toBeGreaterThan(0);
    const asked = read('user-exchanges-2.jsonl');
    expect(asked).toMatch(/Terse.*settings file in TOML.*TOML or YAML\?.*done in TOML/s);
    expect(asked).not.toContain('MARK');
  });

  test('it replies at most max_exchanges times', async () => {
    const { result } = await talk({ user: { ...user, max_exchanges: 1 }, mock_user: ['echo done', 'echo more'] });
    expect(result).toMatchObject({ answer: 'done', conversation: { messages: 1, ended_by: 'max_exchanges' } });
  });

  test('its outage is an error, even where the work so far would pass', async () => {
    const { result } = await talk({ prompt: 'echo done', mock_user: [{ error: 401 }] });
    expect(result).toMatchObject({ outcome: 'error', score: null, error: { code: 'user_failed', halts: true } });
  });
});
