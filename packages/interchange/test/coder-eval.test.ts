// biome-ignore-all lint/suspicious/noTemplateCurlyInString: coder-eval's placeholders
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { bench } from '../../../test/support/cli.js';
import { Link, project } from '../../../test/support/project.js';
import { importCoderEval } from '../src/import/coder-eval/index.js';
import { DATASETS, SHARING, SUITE, task, VERDICTS, verdictFiles } from './coder-eval-fixtures.js';

const SLOW = 120_000;
const exists = { type: 'file_exists', path: 'out' };

async function imported(source, env = {}) {
  const cwd = project();
  const json = async (...args) => {
    const { stdout, stderr, exitCode } = await bench([...args, '--json'], { cwd, env });
    expect(stdout, stderr).not.toBe('');
    return { ...JSON.parse(stdout), exitCode };
  };
  const report = await json(
    'import',
    'coder-eval',
    typeof source === 'string' ? source : project(source),
    '--out',
    '.',
  );
  const statuses = async (...args) =>
    Object.fromEntries((await json('check', ...args)).tasks.map(({ task_id, status }) => [task_id, status]));
  return { cwd, json, report, statuses, read: (path) => parse(readFileSync(join(cwd, path), 'utf8')) };
}

function converted(document, files = {}) {
  const { converted, skipped } = importCoderEval(project({ 'one.yaml': document, ...files }));
  const [item] = converted;
  const main = item && Object.entries(item.files).find(([name]) => /\/(task|experiment)\.yaml$/.test(name));
  const notes = (wanted) => item?.notes.filter(({ grading }) => grading === wanted).map(({ message }) => message);
  return { data: main && parse(main[1].text), differs: notes(true), lost: notes(false), reason: skipped[0]?.reason };
}

test('each translated criterion passes a right answer and fails a wrong one', { timeout: SLOW }, async () => {
  const { report, statuses } = await imported(verdictFiles);
  expect(report.exitCode).toBe(0);
  const expected = Object.keys(VERDICTS).flatMap((name) => [
    [`${name}-right`, 'proven'],
    [`${name}-wrong`, 'failed'],
  ]);
  expect(await statuses()).toEqual(Object.fromEntries(expected));
});

test('an imported suite is proven, and its experiment plans', { timeout: SLOW }, async () => {
  const { cwd, report, statuses, read } = await imported(SUITE);
  expect(report).toMatchObject({ exitCode: 0, skipped: [] });
  expect(await statuses()).toEqual({ 'fix-sum': 'proven' });
  expect(read('tasks/fix-sum/task.yaml')).toMatchObject({
    prompt: 'Add them up.',
    tags: ['smoke'],
    agent: { allowed_tools: ['Read', 'Write', 'Skill'], system_prompt: 'Be brief.' },
    limits: { timeout_seconds: 60, max_turns: 5 },
    evaluation: [{ weight: 2 }, {}, {}, { weight: 0, required: false }],
  });
  expect(globSync('**', { cwd: join(cwd, 'tasks/fix-sum/workspace/lib') }).sort()).toEqual([
    'a',
    'b',
    'build/deep/kept.js',
    'compose.yaml',
    'dist/kept',
  ]);

  expect(read('experiments/ab/experiment.yaml')).toMatchObject({
    trials: 2,
    defaults: { agent: { harness: 'claude-code', by_harness: { 'claude-code': { permission_mode: 'acceptEdits' } } } },
    arms: [
      { id: 'skilled', agent: { variant: 'high', plugins: ['plugins/plugin/skills'] } },
      { id: 'pi', agent: { harness: 'pi' }, limits: { max_turns: 3 } },
    ],
  });
  const plan = await bench(['plan', '-e', 'experiments/ab/experiment.yaml'], { cwd });
  expect(plan.exitCode, plan.stderr).toBe(0);
  expect(plan.stdout).toMatch(/4 trials/);
});

test('a dataset carries over, and its text is never shell code', { timeout: SLOW }, async () => {
  const { statuses, read } = await imported(DATASETS);
  expect(read('tasks/echo/task.yaml')).toMatchObject({
    prompt: 'Write {{row.text}}',
    dataset: { file: 'rows.jsonl', id_field: 'key' },
  });
  expect(await statuses('tasks/echo', 'tasks/sort', 'tasks/loose')).toEqual({
    'echo-odd': 'proven',
    'echo-other': 'failed',
    'sort-1': 'failed',
    'sort-2': 'proven',
    'loose-1': 'proven',
  });
  expect(read('tasks/sort/task.yaml').dataset).toBeDefined();

  const rows = ['sum', 'poem'].map((id) => read(`tasks/skills/skills-${id}.task.yaml`));
  expect(rows.map(({ suite, evaluation }) => [suite, evaluation[0].params.used])).toEqual([
    ['skills', true],
    ['skills', false],
  ]);
});

test('row text reaches a command whole in any quotes, and is refused where a shell would read it again', () => {
  const withRows = (command) =>
    converted(task('t', [{ type: 'run_command', command }], { dataset: { rows: [{ id: 1, x: 'a' }] } }));
  const { run } = withRows(`printf '%s|' \${row.x} "<\${row.x}>" '<\${row.x}>' \\"\${row.x}`).data.evaluation[0].params;
  const text = `* "'$(echo no)`;
  const [program, ...args] = run.map((word) => word.replace('{{row.x}}', () => text));
  expect(execFileSync(program, args, { encoding: 'utf8' })).toBe(`${text}|<${text}>|<${text}>|"${text}|`);
  expect(withRows('bash check.sh ${row.x}').reason).toBeUndefined();
  for (const command of [
    'eval ${row.x}',
    'echo ${row.x} | /bin/sh',
    'bash -c "echo ${row.x}"',
    'cat <<E\n${row.x}\nE',
    'echo "$(echo ${row.x})"',
  ]) {
    expect(withRows(command).reason).toContain('a shell could run it as code');
  }
});

test('a repository is cloned at its commit, and packages are installed, before pre_run', {
  timeout: SLOW,
}, async () => {
  const source = project({ 'origin/file': 'first', 'answer/out': 'first' });
  const url = join(source, 'origin');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], { cwd: url }).toString();
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'first');
  const commit = git('rev-parse', 'HEAD').trim();
  git('rm', '-q', 'file');
  git('commit', '-qm', 'second');
  const document = task('t', [{ type: 'run_command', command: 'cmp repo/file out && cmp seen out && tool' }], {
    sandbox: {
      template_sources: [
        { type: 'repo', url, commit },
        {
          type: 'starter_files',
          files: [
            { path: 'tool/package.json', content: '{"name": "tool", "version": "1.0.0", "bin": "run"}' },
            { path: 'tool/run', content: '#!/bin/sh\ncat repo/file\n' },
          ],
        },
      ],
      node: { env_packages: ['./tool'] },
    },
    pre_run: [{ command: 'tool > seen' }],
    reference: { directory: 'answer' },
  });
  writeFileSync(join(source, 'one.yaml'), stringify(document));
  const { statuses } = await imported(source);
  expect(await statuses()).toEqual({ t: 'proven' });
});

test('a remote repository and Python packages reach their commands as text', () => {
  const { prepare, evaluation } = converted(
    task('t', [{ type: 'run_command', command: 'pytest' }], {
      sandbox: {
        template_sources: [{ type: 'repo', url: 'git@example.com:a/$b.git' }],
        python: { env_packages: ['pytest>=8; python_version > "3"'] },
      },
    }),
  ).data;
  expect(prepare.run[2]).toContain("git clone -- 'git@example.com:a/$b.git' repo\n");
  expect(prepare.run[2]).toContain(`--no-cache-dir 'pytest>=8; python_version > "3"'\n`);
  expect(evaluation[0].params.run[2]).toContain('$PWD/.venv/bin:');
});

test('commands find the shared folders and the variables that they had', { timeout: SLOW }, async () => {
  const source = project(SHARING);
  const { cwd, report, statuses } = await imported(source, { REPO: source, SEED: 'given' });
  expect(report).toMatchObject({ exitCode: 0, skipped: [] });
  expect(await statuses('tasks/shares')).toEqual({ shares: 'proven' });
  expect(globSync('**', { cwd: join(cwd, 'tasks/shares/grading'), dot: true }).sort()).toEqual([
    'data/expected.txt',
    'tasks/_shared/__init__.py',
    'tasks/_shared/compare.py',
    'tasks/a/check.py',
    'tasks/a/listed.json',
  ]);
});

test('a variable that leads nowhere in the source is named', () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('ELSEWHERE', project({ 'check.sh': '' }));
  const running = (command, files) => converted(task('t', [{ type: 'run_command', command }]), files);
  expect(running('sh "${NO_SUCH}/check.sh"').reason).toMatch(/\$NO_SUCH, which is not set; set it/);
  expect(running('sh $ELSEWHERE/check.sh').reason).toMatch(/\$ELSEWHERE, which leads outside/);
  expect(running('test "$TOKEN"').differs).toEqual([expect.stringContaining('reads $TOKEN')]);
  expect(running('node $TASK_DIR/a.js', { 'a.js': 'process.env.KEY' }).differs).toEqual([
    expect.stringContaining('reads $KEY'),
  ]);
  expect(running(`D=$HOME; for F in a; do grep '$TEXT/a' $D/$F \\$NO/a; done`)).toMatchObject({ differs: [] });
  const sandbox = { template_sources: [{ type: 'template_dir', path: '$NO_SUCH/base' }] };
  expect(converted(task('t', [exists], { sandbox })).reason).toMatch(
    /template_sources uses \$NO_SUCH, which is not set/,
  );
});

test('a reference that is one text goes to the judges that ask for it, and is no solution', () => {
  const judges = [true, false].map((include_reference) => ({ type: 'llm_judge', prompt: 'Same?', include_reference }));
  for (const reference of [{ file: 'answer.md' }, { code: 'The cause.' }]) {
    const { data } = converted(task('t', judges, { reference }), { 'answer.md': 'The cause.' });
    expect(data.evaluation.map(({ params }) => params.expected_behaviour)).toEqual(['The cause.', undefined]);
    expect(data.solution).toBeUndefined();
  }
});

test('criteria on tool calls and judges keep their bounds and thresholds', () => {
  const { data, differs } = converted(
    task('t', [
      { type: 'command_executed', tool_name: 'Bash', command_pattern: 'git.+push', min_count: 4, pass_threshold: 0.5 },
      { type: 'command_not_executed', tool_name: 'WebFetch' },
      { type: 'llm_judge', prompt: 'Is it clear?' },
    ]),
  );
  expect(data.evaluation).toEqual([
    { name: 'tool_called', params: { tool: 'Bash', input_pattern: 'git[\\s\\S]+push', min: 2 } },
    { name: 'tool_called', params: { tool: 'WebFetch', min: 0, max: 0 } },
    { name: 'llm_judge', params: { rubric: 'Is it clear?' }, threshold: 0.7 },
  ]);
  expect(differs).toEqual([expect.stringContaining("success_criteria[2]: the project's judge")]);
});

test.each([
  [{ type: 'agent_judge', prompt: 'Look.' }, '(agent_judge) is left out'],
  [{ type: 'file_exists', path: '*.py' }, 'is a glob'],
  [{ ...exists, strict: true }, '[1].strict has no counterpart'],
  [{ type: 'file_matches_regex', path: 'out', pattern: 'a++' }, 'no equal in JavaScript'],
  [{ type: 'file_matches_regex', path: 'out', pattern: 'a b', flags: 64 }, 'a flag that JavaScript lacks'],
  [{ type: 'json_check', path: 'out', json_schema: 'schema.json' }, 'json_schema has no counterpart'],
  [{ type: 'json_check', path: 'out', assertions: [{ expression: 'a[*].b', expected: 1 }] }, 'more than a plain path'],
  [{ type: 'command_executed', tool_name: 'Bash', require_success: true }, 'calls that failed count too'],
  [{ type: 'run_command', command: 'sh $TASK_DIR/gone.sh' }, '$TASK_DIR names ./gone.sh, which does not exist'],
])('a grading rule that changes is named: %j', (criterion, words) => {
  expect(converted(task('t', [exists, criterion])).differs.join('\n')).toContain(words);
});

const sealed = { docker: { network: 'none' } };

test.each([
  [undefined, 'open', []],
  [{ driver: 'docker', docker: { network: 'bridge' } }, 'open', ['sandbox.driver']],
  [{ driver: 'docker', ...sealed }, 'closed', ['sandbox.driver']],
  [{ driver: 'tempdir', ...sealed }, 'open', []],
  [sealed, 'closed', ['only with the docker driver']],
  [{ docker: { image: 'mine' } }, 'open', ['sandbox.docker.image has no counterpart']],
])('the sandbox %j has the network %s', (sandbox, network, words) => {
  const { data, differs } = converted(task('t', [exists], { sandbox }));
  expect([data.network, differs]).toEqual([network, words.map((text) => expect.stringContaining(text))]);
});

test('a task that lists WebSearch plans, and keeps it unless its network is closed', { timeout: SLOW }, async () => {
  const agent = { type: 'claude-code', allowed_tools: ['Read', 'WebSearch'] };
  const { cwd, read } = await imported({
    'a.yaml': task('a', [exists], { agent }),
    'b.yaml': task('b', [exists], { agent, sandbox: { driver: 'docker', ...sealed } }),
  });
  const tools = ['a', 'b'].map((id) => read(`tasks/${id}/task.yaml`).agent.allowed_tools);
  expect(tools).toEqual([['Read', 'WebSearch'], ['Read']]);
  const plan = await bench(['plan'], { cwd });
  expect(plan.exitCode, plan.stderr).toBe(0);
});

test("an experiment's network goes to its arms, which win over the tasks", () => {
  const variants = [{ variant_id: 'usual' }, { variant_id: 'host', driver: 'tempdir' }];
  const networks = (defaults) =>
    converted({ experiment_id: 'e', defaults, variants }).data.arms.map(({ network }) => network);
  expect(networks({ driver: 'docker', sandbox: sealed })).toEqual(['closed', 'open']);
  expect(networks({ sandbox: { driver: 'tempdir', ...sealed } })).toEqual([undefined, 'open']);
  expect(networks({ driver: 'docker' })).toEqual([undefined, 'open']);
});

test('every other key that is lost is named', () => {
  const { lost, differs } = converted(
    task('t', [exists], {
      typo: 1,
      post_run: [{ command: 'true' }],
      agent: { type: 'pi', permission_mode: 'acceptEdits', sdk_options: { other: 1 } },
      run_limits: { max_output_tokens: 5, expected_turns: 3 },
      sandbox: { mock_path_dirs: ['bin'], python: {}, node: null },
    }),
  );
  for (const key of ['typo', 'post_run', 'agent.permission_mode', 'agent.sdk_options.other', 'expected_turns']) {
    expect(lost.join('\n')).toContain(key);
  }
  expect(differs).toEqual([
    'sandbox.mock_path_dirs has no counterpart',
    'run_limits.max_output_tokens has no counterpart',
  ]);
});

test.each([
  [
    task('t', [{ type: 'commands_efficiency' }, { ...exists, weight: 0 }]),
    /nothing would be left.*commands_efficiency/,
  ],
  [task('t', [exists], { skip: true }), /skip: true/],
  [
    task('t', [exists], { initial_prompt: null, simulation: { enabled: true, persona: 'p', goal: 'g' } }),
    /first message/,
  ],
  [task('t', [exists], { tags: 'one' }), /^tags: /],
  [task('t', [exists], { reference: { directory: 'away' } }), /outside/],
  [task('t', [exists], { reference: { file: 'a', code: 'b' } }), /^reference: needs exactly one of directory, file/],
  [task('t', [exists], { initial_prompt: '${row.q}', dataset: { rows: [{ id: 1 }] } }), /row 1 .* has no q/],
  ['task_id: [', /not valid YAML/],
])('a task that cannot be graded as it was is skipped, with the reason (%#)', (document, reason) => {
  expect(converted(document, { away: new Link(project()) }).reason).toMatch(reason);
});

test('by_type becomes by_harness, and a variant that an arm cannot stand for is left out', () => {
  const { data, differs } = converted({
    experiment_id: 'e',
    defaults: { agent: { type: 'pi', by_type: { pi: { thinking_level: 'low' } } } },
    variants: [
      { variant_id: 'plain' },
      { variant_id: 'polite', prompt_mutations: [{ type: 'prefix', content: 'Please' }] },
    ],
  });
  expect(data).toEqual({
    id: 'e',
    trials: 1,
    defaults: { agent: { harness: 'pi', by_harness: { pi: { variant: 'low' } } } },
    arms: [{ id: 'plain' }],
  });
  expect(differs).toEqual(['variants[1] (polite) is left out: an arm cannot set prompt_mutations']);
});

test('a file reads as PyYAML reads it, with or without a BOM and CRLF, alone or in its folder', () => {
  const text = `${stringify(task('t', [{ type: 'file_contains', path: 'out', includes: ['y', '2024-01-01'] }]))}skip: no\n`;
  const { data } = converted(text);
  expect(data.evaluation[0].params.text).toEqual(['y', '2024-01-01']);
  expect(converted(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`).data).toEqual(data);
  const folder = project({ 'one.yaml': text, 'two.yaml': task('other', [exists]) });
  expect(importCoderEval(join(folder, 'one.yaml')).converted.map(({ path }) => path)).toEqual(['tasks/t']);
});

test('a simulation becomes the user, and the limits on one turn cover all of them', () => {
  const simulation = {
    enabled: true,
    persona: 'Busy.',
    goal: 'A report.',
    constraints: ['Say <<<END>>> at last.'],
    max_turns: 3,
  };
  const { data, differs } = converted(
    task('t', [exists], { simulation, run_limits: { max_turns: 10, turn_timeout: 60 } }),
  );
  expect(differs).toEqual([]);
  expect(data.limits).toEqual({ max_turns: 30, timeout_seconds: 180 });
  expect(data.user).toEqual({
    persona: 'Busy.',
    goal: expect.stringMatching(/^A report\..*- Say <<<END>>> at last\.\n- .*be done instead/s),
    max_exchanges: 2,
    model: 'anthropic/claude-sonnet-4-6',
  });
});
