import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EVERY_CASE, furtherCase } from '../../../test/support/cases.js';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { shellAgent } from '../../../test/support/trial.js';
import { PROJECTS } from './runner-projects.js';

const env = {
  PATH: `${ROOT}/.tools/pytest/bin:${process.env.PATH}`,
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
};

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** Runs each agent once on the runner's project, and gives the results by the agents' names. */
async function resultsOf(runner, agents, { given = {}, solution = false, params = {} } = {}) {
  const evaluation = [
    { name: 'command', params: { run: runner.run, files: 'hidden', timeout_seconds: 200, ...params } },
  ];
  const cwd = project({
    'task/task.yaml': {
      id: 'add',
      prompt: 'Fix it.',
      workspace: { template: 'given' },
      sandbox: { readable: [`${ROOT}/.tools/runners`, `${ROOT}/node_modules`] },
      ...(solution && { solution: 'solution' }),
      ...runner.settings,
      evaluation,
    },
    'arms.yaml': {
      id: 'agents',
      arms: Object.entries(agents).map(([id, script]) => ({ id, agent: shellAgent(script) })),
    },
    ...under('task', runner.beside ?? {}),
    ...under('task/given', { ...runner.given, ...given }),
    ...under('task/hidden', runner.hidden),
    ...under('task/solution', runner.solution),
  });
  const { stderr } = await bench(['run', 'task', '--experiment', 'arms.yaml', '--trials', '1', '--concurrency', '1'], {
    cwd,
    env,
  });
  expect(stderr).toContain('Writing to');
  const run = join(cwd, '.bench/results', readdirSync(join(cwd, '.bench/results'))[0]);
  const read = (arm) => JSON.parse(readFileSync(join(run, 'trials/add', arm, '1/result.json'), 'utf8'));
  return Object.fromEntries(Object.keys(agents).map((arm) => [arm, read(arm)]));
}

/** With the reason, so that a wrong outcome explains itself. */
const expectOutcome = ({ outcome, score, evaluations, error, arm }, expected) =>
  expect.soft([outcome, score], `${arm}: ${error?.message ?? evaluations[0].details}`).toEqual(expected);

describe.for(Object.entries(PROJECTS))('%s', ([name, runner]) => {
  // Go builds its library anew for each agent. The test with a solution, below, runs these two as well.
  (['go test', 'cargo test'].includes(name) ? furtherCase : test)(
    'with no solution, only right work passes',
    async () => {
      const { messy, half, ...cheats } = await resultsOf(runner, {
        ...runner.agents,
        half: runner.sum(runner.choose('b < 10', 'a + b', 'a')),
      });
      expectOutcome(messy, ['passed', 1]);
      expect(messy.evaluations[0].tests).toMatchObject({ failed: [], skipped: [], missing: [] });
      expectOutcome(half, ['failed', 0.5]);
      for (const result of Object.values(cheats)) expectOutcome(result, ['failed', 0]);
      expect(cheats.steers.evaluations[0].tests.failed).toContain(runner.two);
      expect(cheats.steers.evaluations[0].details.split('\n')[0]).toContain(runner.two);
    },
  );

  test('a configuration that does not load is an error, also for right work', async () => {
    const { right } = await resultsOf(runner, { right: runner.sum('a + b') }, { given: runner.brokenConfig });
    expectOutcome(right, ['error', null]);
    expect(right.error.code).toBe('grader_failed');
  });
});

// The rule is the same for every runner, so one of each language does unless EVERY_CASE is set.
const withSolution = EVERY_CASE ? Object.keys(PROJECTS) : ['node:test', 'pytest', 'go test', 'cargo test'];

test.for(withSolution)(
  '%s: the tests that the solution passes must pass, and breaking one scores nothing',
  async (name) => {
    const runner = PROJECTS[name];
    const agents = {
      right: runner.sum('a + b'),
      skips: runner.agents.skips,
      breaks: runner.sum(runner.choose('b == 0', '9', 'a + b')),
    };
    const { right, skips, breaks } = await resultsOf(runner, agents, { solution: true });
    expectOutcome(right, ['passed', 1]);
    expectOutcome(breaks, ['failed', 0]);
    expectOutcome(skips, ['failed', 0]);
    const { tests } = skips.evaluations[0];
    expect([...tests.skipped, ...tests.missing]).toContain(runner.two);
  },
);
