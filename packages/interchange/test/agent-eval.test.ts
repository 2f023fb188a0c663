import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../../../test/support/project.js';
import { readExperiments } from '../src/import/agent-eval/experiments.js';
import { importAgentEval } from '../src/import/agent-eval/index.js';
import { disableTests } from '../src/import/agent-eval/transcript-tests.js';
import { importOffline, under, writing } from './installing.js';

const FIXTURE = {
  'PROMPT.md': 'Make wait() return milliseconds, and add a test.\n',
  'package.json': JSON.stringify({
    type: 'module',
    scripts: { build: 'test ! -e broken', prepare: 'mkdir .generated && echo {} > .generated/tsconfig.json' },
    dependencies: { ms: '2.1.3', matchers: 'file:matchers' },
  }),
  'tsconfig.json': '{"extends": "./.generated/tsconfig.json"}',
  '.npmrc': 'install-links=true\n',
  'matchers/package.json': '{"name": "matchers", "version": "1.0.0", "type": "module"}',
  'matchers/vitest.js':
    "import { expect } from 'vitest';\nexpect.extend({ toLast: (a, b) => ({ pass: a === b, message: () => '' }) });",
  'src/wait.ts': 'export const wait = (_text: string) => 0;\n',
  'src/dist/wait.js': 'built',
  'debug.log': 'logged',
  'EVAL.ts': `import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { environment, transcriptPath } from '@vercel/agent-eval/eval';
import { expect, test } from 'vitest';
import 'matchers/vitest.js';
import { wait } from './src/wait';

const { shellCommands } = JSON.parse(readFileSync('__agent_eval__/results.json', 'utf8')).o11y;
const said = readFileSync(transcriptPath(), 'utf8');

test('converts', () => expect(wait('2s')).toLast(2000));
test('has a test', () => expect(existsSync('src/wait.test.ts')).toBe(true));
test('is a repository', () => expect(String(execSync('git ls-files'))).toContain('src/wait.ts'));
test('is tidy', () => expect(environment).toSatisfyCriterion('is tidy'));
test('ran the tests', () => expect([...shellCommands, ...said]).not.toEqual([]));
`,
};

const RIGHT = {
  'src/wait.ts': "import ms from 'ms';\nexport const wait = (text: string) => ms(text);",
  'src/wait.test.ts': '',
};

test("the right answer passes and the stub fails, whatever the agent's settings say", async () => {
  const { cwd, report, json, trialOf } = await importOffline('agent-eval', {
    ...under('set/evals/time/Wait', FIXTURE),
    'set/experiments/a.ts': "export default { agent: 'codex', scripts: ['build'] } satisfies Config;",
  });
  expect(report.exitCode).toBe(1);
  expect(report.converted[0].notes).toEqual([
    { grading: true, message: expect.stringContaining("the test 'is tidy' is turned off") },
    { grading: true, message: expect.stringContaining("the test 'ran the tests' is turned off") },
  ]);
  const workspace = join(cwd, 'out/time-wait/workspace');
  expect(readdirSync(workspace).join(' ')).toBe('.gitignore .npmrc matchers package.json src tsconfig.json');
  expect(existsSync(join(workspace, 'src/dist'))).toBe(false);

  const throws = 'throw new Error("obeyed");';
  const settings = {
    ...Object.fromEntries(['vitest.config.ts', 'vitest.workspace.js', 'postcss.config.js'].map((n) => [n, throws])),
    'node_modules/vitest/package.json': '{"name": "vitest", "main": "index.js"}',
    'node_modules/vitest/index.js': throws,
    '$HOME/.test-runner/node_modules/vitest/vitest.mjs': throws,
    'EVAL.ts': throws,
  };
  const [checked, unbuilt] = await Promise.all([
    json('check', 'out'),
    trialOf('time-wait', writing({ ...RIGHT, ...settings, broken: '' })),
  ]);
  expect(unbuilt).toMatchObject({
    outcome: 'failed',
    provenance: { sandbox: 'bubblewrap' },
    evaluations: [{ passed: true, tests: { passed: 3 } }, { passed: false }],
  });
  // The default of a real harness is closed, under which an EVAL file could install nothing.
  expect(parse(readFileSync(join(cwd, 'out/time-wait/task.yaml'), 'utf8')).network).toBe('open');
  expect(checked.exitCode).toBe(0);
  const [proof] = checked.tasks;
  expect(proof).toMatchObject({ status: 'unproven', untouched: { result: 'failed' } });
  expect(proof.untouched.evaluations[0].details).toContain('1 of 3 tests passed');
  expect(proof.untouched.evaluations[1].passed).toBe(true);
});

test('an eval has one name from any source, and what cannot be imported is named', () => {
  const { 'EVAL.ts': _, ...untested } = FIXTURE;
  const judged = "import { transcript } from '@vercel/agent-eval/eval';\ntest('a', () => transcript);";
  const root = project({
    ...under('evals/time/wait', { ...FIXTURE, 'inner/PROMPT.md': 'Not an eval.' }),
    ...under('evals/.drafts/wait', FIXTURE),
    ...under('evals/common', { ...FIXTURE, 'package.json': '{}' }),
    ...under('evals/judged', { ...FIXTURE, 'EVAL.ts': judged }),
    ...under('evals/untested', untested),
  });
  for (const source of ['.', 'evals', 'evals/time', 'evals/time/wait']) {
    const { converted } = importAgentEval(join(root, source));
    expect(converted.map(({ path }) => path)).toEqual(['time-wait']);
    expect(Object.keys(converted[0].files).filter((path) => path.includes('inner'))).toEqual([
      'time-wait/hidden/inner/PROMPT.md',
    ]);
  }
  expect(importAgentEval(root).skipped.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^package\.json: .*expected "module".*at type/s),
    "every test in EVAL.ts needs agent-eval's judge or its record of the agent",
    'it has neither EVAL.ts nor EVAL.tsx',
  ]);
});

test('a test is turned off when it needs the record by any route, and only then', () => {
  const { text, off, kept } = disableTests(
    'EVAL.tsx',
    `import { environment as judged } from '@vercel/agent-eval/eval';
function load() { return read(join('__agent_eval__', 'results.json')); }
let content;
beforeAll(() => { content = load(); });
it('through a hook', () => content.o11y);
test.each([1])('in a table', () => judged);
test('its own variable', () => { const content = <p />; return content; });
test('a property', () => [page.judged, { load: 1 }, ['node_modules', '__agent_eval__']]);`,
  );
  expect({ off, kept }).toEqual({ off: ["'through a hook'", "'in a table'"], kept: 2 });
  expect(text).toContain("it.skip('through a hook', () => content.o11y);\ntest.skip.each([1])(");
});

test('a script is carried when every experiment requires it, and the rest of their rules are named', () => {
  const rulesOf = (files) => readExperiments(project(under('experiments', files)));
  const plain = "const config: Config = { agent: 'a', judge: { agent: 'b' }, scripts: ['build'] };";
  const { scripts, notes } = rulesOf({
    'a.ts': plain,
    'more/b.ts': "export default { agent: 'b', scripts: ['lint', 'build'], async setup() {}, validation: 'none' };",
  });
  expect(scripts).toEqual(['build']);
  expect(notes.map(({ message }) => message)).toEqual([
    expect.stringContaining('experiments/more/b.ts requires "npm run lint"'),
    expect.stringContaining('setup()'),
    expect.stringContaining('validation'),
  ]);
  for (const other of ["{ ...base, agent: 'b' }", "{ agent: 'b', scripts }", "{ agent: 'b', evals: ['x'] }", '{']) {
    const rules = rulesOf({ 'a.ts': plain, 'b.ts': `export default ${other};` });
    expect(rules.scripts).toEqual([]);
    expect(rules.notes[0]).toEqual({ grading: true, message: expect.stringContaining('"npm run build"') });
  }
});
