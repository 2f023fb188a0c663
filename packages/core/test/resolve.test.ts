import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Link, project } from '../../../test/support/project.js';
import { loadProject } from '../src/plan/load/project.js';
import { resolvePlan } from '../src/plan/plan.js';
import { createRegistry } from '../src/plan/registry/registry.js';
import { listTasks } from '../src/plan/selection.js';
import { resolveTask } from '../src/plan/task.js';
import { HarnessContractError, TaskResolutionError } from '../src/system/errors.js';
import { fakes } from './fake-harnesses.js';

const registry = createRegistry([fakes]);
const evaluation = [{ name: 'answer_contains', params: { text: 'x' } }];
const task = (rest = {}) => ({ id: 'a', prompt: 'Do it.', agent: { harness: 'full' }, evaluation, ...rest });
const agent = (settings, harness = 'full') => task({ agent: { harness, ...settings } });
const hiddenIn = (files) => [{ name: 'command', params: { run: ['{{task_dir}}/x'], files } }];

function plan(files, { env = {}, ...request } = {}) {
  const cwd = typeof files === 'string' ? files : project(files);
  const loaded = loadProject({ cwd, env });
  return {
    cwd,
    ...resolvePlan({ project: loaded, registry, cwd, paths: [], flags: {}, defines: [], mock: false, ...request }),
  };
}

function refusal(files, request) {
  try {
    plan(files, request);
  } catch (error) {
    if (error instanceof TaskResolutionError) return error;
    throw error;
  }
  throw new Error('the plan was accepted');
}

describe('layers', () => {
  test('each beats those below it, and is remembered', () => {
    const entry = (model) => ({ agent: { by_harness: { full: { model } } } });
    const names = [
      'project defaults',
      'project defaults (by_harness.full)',
      'variable BENCH_MODEL',
      'experiment defaults',
      'experiment defaults (by_harness.full)',
      'task',
      'arm x',
      '--model',
      '-D agent.model',
    ];
    names.forEach((layer, top) => {
      const at = (level) => (level <= top ? `m${level}` : undefined);
      const files = {
        'bench.yaml': { defaults: { agent: { model: at(0), ...entry(at(1)).agent } } },
        'e.yaml': {
          id: 'e',
          defaults: { agent: { model: at(3), ...entry(at(4)).agent } },
          arms: [{ id: 'x', agent: { model: at(6) } }],
        },
        'task.yaml': agent({ model: at(5) }),
      };
      const request = {
        experiment: 'e.yaml',
        env: { BENCH_MODEL: at(2) },
        flags: { model: at(7) },
        defines: at(8) ? ['agent.model=m8'] : [],
      };
      const [resolved] = plan(files, request).tasks;
      expect([resolved.agent.model, resolved.origins['agent.model'].layer]).toEqual([`m${top}`, layer]);
    });
  });

  test('by_harness follows the final harness, and paths start at the file that set them', () => {
    const { cwd, tasks, ...rest } = plan(
      {
        'e/e.yaml': `id: e\ntrials: 5\ndefaults:\n  agent:\n    by_harness:\n      full:\n        system_prompt_file: s.md\n        plugins: [skills]\narms:\n  - id: f\n  - {id: i, agent: {harness: idle}}\n  - {id: t, agent: {system_prompt: Own., plugins: null}}\n`,
        'e/s.md': 'Be brief.\n',
        'e/skills/one/SKILL.md': 'x',
        'tasks/a/task.yaml': task(),
      },
      { experiment: 'e/e.yaml' },
    );
    expect(rest).toEqual({ experiment: 'e', trials: 5, arms: ['f', 'i', 't'] });
    expect(tasks.map((one) => one.agent)).toStrictEqual([
      { harness: 'full', system_prompt: 'Be brief.\n', plugins: [join(cwd, 'e/skills')], options: { attach: false } },
      { harness: 'idle', options: {} },
      { harness: 'full', system_prompt: 'Own.', options: { attach: false } },
    ]);
    expect(tasks[0].skills).toEqual([{ name: 'one', dir: join(cwd, 'e/skills/one') }]);
    expect(tasks[0].origins['agent.system_prompt']).toMatchObject({ file: join(cwd, 'e/e.yaml'), line: 7 });
  });

  test.each([
    ['model=4.50', { model: '4.50' }],
    ['model="null"', { model: 'null' }],
    ['system_prompt=Rule: a = b', { system_prompt: 'Rule: a = b' }],
    ['system_prompt=# Title', { system_prompt: '# Title' }],
    ['system_prompt=Use # and\n[x', { system_prompt: 'Use # and\n[x' }],
    ['allowed_tools=[Task, Agent, mcp__x]', { allowed_tools: ['Agent', 'mcp__x'] }],
    ['allowed_tools=[]', {}],
    ['variant=null', {}],
  ])('-D agent.%j', (define, expected) => {
    const [resolved] = plan({ 'task.yaml': task() }, { defines: [`agent.${define}`] }).tasks;
    expect(resolved.agent).toEqual({ harness: 'full', options: { attach: false }, ...expected });
  });

  test.each(['__proto__.bad=1', 'constructor.prototype.bad=1', 'agent.options.constructor.prototype.bad=1', 'bad'])(
    '-D %s is refused',
    (define) => {
      expect(refusal({ 'task.yaml': task() }, { defines: [define] }).problems).toHaveLength(1);
      expect({}.bad).toBeUndefined();
    },
  );
});

describe('refusals', () => {
  const text = stringify(task());
  test.each(
    [
      [
        'agent.model',
        'contract',
        /does not enforce model.*honours it: full/s,
        agent({ model: 'm', options: { run: [] } }, 'plain'),
      ],
      ['agent.model', 'contract', /with these options/, agent({ model: 'm', options: { attach: true } })],
      ['agent.permission_mode', 'contract', /write plan/, agent({ permission_mode: 'acceptEdits' })],
      ['agent.allowed_tools', 'contract', /did you mean "Read"/, agent({ allowed_tools: ['read'] })],
      ['agent.allowed_tools', 'contract', /did you mean "Glob"/, agent({ allowed_tools: ['find'] })],
      ['agent.disallowed_tools', 'contract', /did you mean "Bash"/, agent({ disallowed_tools: ['Bsah'] })],
      ['agent.variant', 'contract', /write even/, agent({ variant: 'odd' })],
      ['agent.env', 'contract', /runs no agent/, agent({ env: ['A'], allowed_tools: [] }, 'idle')],
      ['agent.login_file', 'contract', /reads no login/, agent({ login_file: 'x', options: { run: [] } }, 'plain')],
      ['agent.options.atach', 'contract', /"attach"/, agent({ options: { atach: true } })],
      ['agent.options.run', 'invalid', /"plain" needs it/, agent({}, 'plain')],
      ['agent.login_file', 'invalid', /does not exist/, agent({ login_file: 'x' })],
      ['agent.env', 'invalid', /cannot pass HOME/, agent({ env: ['HOME'] })],
      ['agent.env', 'invalid', /name of a variable/, agent({ env: ['A=b'] })],
      ['agent.endpoint.url', 'invalid', /is missing/, agent({ endpoint: { api_key_env: 'K' } })],
      ['agent.harness', 'invalid', /did you mean "full"/, agent({}, 'ful')],
      ['agent.harness', 'invalid', /no harness is chosen/, task({ agent: {} })],
      ['agent.by_harness', 'invalid', /under defaults/, agent({ by_harness: {} })],
      [
        'agent.system_prompt_file',
        'invalid',
        /beside system_prompt/,
        agent({ system_prompt: 'a', system_prompt_file: 'b' }),
      ],
      ['agent.plugins', 'invalid', /holds no skill/, agent({ plugins: ['s'] }), { 't/s/x.md': '' }],
      [
        'agent.plugins',
        'invalid',
        /duplicate/,
        agent({ plugins: ['s', 'x'] }),
        { 't/s/x/SKILL.md': '', 't/x/SKILL.md': '' },
      ],
      ['limits.timeout_seconds', 'invalid', /at most 2000000/, task({ limits: { timeout_seconds: 3e6 } })],
      ['Prompt', 'invalid', /"prompt"\? Letter case/, text.replace('prompt', 'Prompt')],
      ['evaluations', 'invalid', /"evaluation"/, text.replace('evaluation', 'evaluations')],
      ['prompt', 'invalid', /is missing/, task({ prompt: undefined })],
      [
        'prompt_file',
        'invalid',
        /not UTF-8/,
        task({ prompt: undefined, prompt_file: 'p' }),
        { 't/p': Buffer.from([0xe9, 0x20]) },
      ],
      ['evaluation[0].name', 'invalid', /"file_exists"/, task({ evaluation: [{ name: 'file_exist' }] })],
      ['evaluation[0].params.txt', 'invalid', /:8: .*"text"/s, text.replace('text:', 'txt:')],
      [
        'evaluation[0].params.files',
        'invalid',
        /"hidden"/,
        task({ evaluation: hiddenIn('Hiden') }),
        { 't/hidden/x': '' },
      ],
      ['mock[0].tool', 'invalid', /did you mean "Read"/, task({ mock: [{ tool: 'read', input: {} }] })],
      ['mock[0].input.path', 'invalid', /is missing/, task({ mock: [{ tool: 'Read', input: {} }] })],
      ['mock[0].eror', 'invalid', /"error"/, task({ mock: [{ eror: 500 }] })],
      ['mock', 'invalid', /one of the keys tool, say, error/, task({ mock: [{ reply: 'x' }] })],
      ['workspace.template', 'invalid', /holds task.yaml/, task({ workspace: { template: '.' } })],
      [
        'workspace.template',
        'invalid',
        /holds w\/h/,
        task({ workspace: { template: 'w' }, evaluation: hiddenIn('w/h') }),
        { 't/w/h/x': '' },
      ],
      ['workspace.template', 'security', /leaves/, task({ workspace: { template: '../nowhere' } })],
      [
        'workspace.template',
        'security',
        /symbolic link/,
        task({ workspace: { template: 'w' } }),
        { 't/w': new Link('..') },
      ],
      [
        'workspace.template',
        'security',
        /l -> /,
        task({ workspace: { template: 'w' } }),
        { 't/w/l': new Link('../w') },
      ],
      [
        'workspace.template',
        'security',
        /l -> /,
        task({ workspace: { template: 'w' } }),
        { 't/w/d/up': new Link('..'), 't/w/l': new Link('d/up/../gone') },
      ],
      ['solution', 'security', /leads out/, task({ solution: 's' }), { 't/s/l': new Link('../../x') }],
      [
        'prompt_file',
        'security',
        /symbolic link/,
        task({ prompt: undefined, prompt_file: 'p' }),
        { p: 'x', 't/p': new Link('../p') },
      ],
      ['agent.system_prompt_file', 'security', /leaves/, agent({ system_prompt_file: '../p' }), { p: 'x' }],
      ['evaluation[0].params.files', 'security', /leaves/, task({ evaluation: hiddenIn('..') })],
      [undefined, 'invalid', /:2: is indented with a tab/, 'agent:\n\tharness: full\n'],
      [undefined, 'invalid', /:2: has a duplicate key, id/, 'id: a\nid: b\n'],
      [undefined, 'invalid', /is empty/, '# nothing\n'],
      [undefined, 'invalid', /inside its own anchor/, `${text}input: &a [*a]\n`],
      [undefined, 'invalid', /1000 aliases/, `${text}input: [&a x, ${'*a, '.repeat(1001)}]\n`],
      [undefined, 'invalid', /50000 values/, `a: &a [x]\nb: &b [${'*a, '.repeat(300)}]\nc: [${'*b, '.repeat(300)}]\n`],
      [undefined, 'invalid', /8 MiB/, Buffer.alloc(2 ** 23 + 1)],
      [undefined, 'invalid', /rename it to b.task.yaml/, text, { 'b.Task.YAML': text }],
      ['id', 'invalid', /duplicate/, text, { 'b.task.yml': text }],
    ].map(([key, kind, words, content, files]) => ({ key, kind, words, content, files })),
  )('$key: $words', ({ key, kind, words, content, files }) => {
    const error = refusal({ 't/task.yaml': content, ...files });
    expect(error.message).toMatch(words);
    expect(error.problems.map((problem) => [problem.key, problem.kind])).toEqual([[key, kind]]);
    expect([error instanceof HarnessContractError, error.exitCode]).toEqual([
      kind === 'contract',
      kind === 'security' ? 3 : 2,
    ]);
  });

  test('all come at once, and identical ones are merged', () => {
    const { problems } = refusal(
      {
        'e.yaml':
          'id: e\ndefaults:\n  agent:\n    allowed_tools:\n      - Read\n      - Reed\n    by_harness: {ful: {model: m}}\narms: [{id: x}, {id: y, modle: m}]\n',
        'a.task.yaml': task({ tag: [], solution: 'gone' }),
        'b.task.yaml': task({ id: 'b' }),
      },
      { experiment: 'e.yaml' },
    );
    expect(problems).toMatchObject([
      { key: 'arms[1].modle', line: 8, layer: 'arm y' },
      { key: 'tag', line: 9, layer: 'task' },
      { key: 'defaults.agent.by_harness.ful', line: 7, fix: 'did you mean "full"?' },
      { key: 'solution', line: 10 },
      { key: 'agent.allowed_tools', line: 6, layer: 'experiment defaults', affects: ['a/x', 'a/y', 'b/x', 'b/y'] },
    ]);
  });

  test("one harness's options never reach another", () => {
    const files = { 'task.yaml': agent({ options: { run: ['x'] } }, 'plain') };
    expect(refusal(files, { flags: { harness: 'full' } }).problems).toMatchObject([
      { key: 'agent.options.run', fix: expect.stringContaining('by_harness.plain') },
    ]);
    expect(plan(files, { flags: { harness: 'full' }, defines: ['agent.options=null'] }).tasks[0].agent.options).toEqual(
      { attach: false },
    );
  });

  test('a script must be playable, under the scripted model only', () => {
    const keys = (content) => refusal({ 'task.yaml': content }, { mock: true }).problems.map(({ key }) => key);
    const faulty = task({ mock: [{ say: 'a' }, { tool: 'WebFetch', input: { url: 'u' } }] });
    expect(keys(agent({ login_file: 'gone' }))).toEqual(['mock']);
    expect(keys(faulty)).toEqual(['mock[0].say', 'mock[1].tool']);
    expect(plan({ 'task.yaml': faulty }).tasks).toHaveLength(1);
  });

  test('arm ids name folders, and a plan has a largest size', () => {
    const words = (rest) =>
      refusal({ 'task.yaml': task(), 'e.yaml': { id: 'e', ...rest } }, { experiment: 'e.yaml' }).message;
    expect(words({ arms: [{ id: '../x' }] })).toMatch(/arms\[0\].id: must start/);
    expect(words({ arms: [{ id: 'x' }, { id: 'X' }] })).toMatch(/duplicate/);
    expect(words({ trials: 10_000, arms: Array.from({ length: 101 }, (_, n) => ({ id: `a${n}` })) })).toMatch(
      /limit is 1000000/,
    );
  });
});

describe('files', () => {
  test('give the same result however they were saved', () => {
    const yaml = stringify(task({ prompt: undefined, prompt_file: 'é p.md', description: 'Café\nau lait\n' }));
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const read = (files) => plan(files).tasks.map(({ prompt, description }) => [prompt, description]);
    const expected = [[' -é\n\n', 'Café\nau lait\n']];
    expect(read({ 'task.yaml': yaml, 'é p.md': ' -é\n\n' })).toEqual(expected);
    expect(read({ 'my tâsk/task.yml': saved(yaml), 'my tâsk/é p.md': '\uFEFF -é\n\n' })).toEqual(expected);
    expect(read({ 'task.yaml': `# a\n${yaml}`.replaceAll('\n', '\r'), 'é p.md': ' -é\n\n' })).toEqual(expected);
    expect(read({ 'task.yaml': yaml, 'é p.md': 'a\r\n' })[0][0]).toBe('a\r\n');
  });

  test('discovery leaves out what is no task, and filters name what they miss', () => {
    const strays = ['node_modules', '.git', 'out', 'a/w', 'a/h', 'a/s'].map((dir) => [`${dir}/x/task.yaml`, 'junk']);
    const cwd = project({
      ...Object.fromEntries(strays),
      'bench.yaml': { results_dir: 'out' },
      'a/task.yaml': task({ workspace: { template: 'w' }, solution: 's', evaluation: hiddenIn('h') }),
      'a/w/inside': new Link('x/../x'),
      'b.task.yaml': task({ id: 'b', suite: 'basics', agent: undefined }),
      loop: new Link('.'),
    });
    const ids = (query) =>
      listTasks({ project: loadProject({ cwd, env: {} }), cwd, paths: [], ...query }).map(({ id }) => id);
    expect(ids({ paths: ['.', 'a'] })).toEqual(['b', 'a']);
    expect(ids({ suites: ['basics'] })).toEqual(['b']);
    expect(() => ids({ suites: ['basic'] })).toThrow(/did you mean "basics"/);
    expect(() => ids({ suites: ['basics'], taskIds: ['a'] })).toThrow(/matches both/);
    expect(plan(cwd, { taskIds: ['a'] }).tasks).toMatchObject([
      { hidden: [join(cwd, 'a/s'), join(cwd, 'a/h')], evaluation: [{ params: { run: ['{{task_dir}}/x'] } }] },
    ]);
    expect(refusal({}).message).toMatch(/no task found/);
  });

  test('the environment beats .env, which beats bench.yaml', () => {
    const dir = project({
      'bench.yml': { trials: 7, concurrency: 7, plugins: ['./p.mjs', 'pkg'] },
      '.env': '\uFEFFBENCH_TRIALS=8\r\nBENCH_CONCURRENCY=8\r\n',
      'tasks/x': '',
    });
    const cwd = join(dir, 'tasks');
    const { settings, settingOrigins } = loadProject({ cwd, env: { BENCH_TRIALS: '9', BENCH_RESULTS_DIR: 'r' } });
    expect(settings).toEqual({
      tasks: [cwd],
      results_dir: join(cwd, 'r'),
      trials: 9,
      retries: 2,
      concurrency: 8,
      prices: {},
      history: { dir: join(dir, 'bench-history'), sinks: {}, sink_timeout_seconds: 30 },
      plugins: [join(dir, 'p.mjs'), 'pkg'],
    });
    expect(settingOrigins.concurrency).toEqual({
      layer: 'variable BENCH_CONCURRENCY',
      file: join(dir, '.env'),
      line: 2,
    });
    expect(() => loadProject({ cwd, env: { BENCH_TRIALS: 'many' } })).toThrow(/must be a number.*BENCH_TRIALS/s);
  });

  test('~/ is the home folder', () => {
    const HOME = project({ 'auth.json': '{}' });
    const { tasks } = plan({ 'task.yaml': agent({ login_file: '~/auth.json' }) }, { env: { HOME } });
    expect(tasks[0].agent.login_file).toBe(join(HOME, 'auth.json'));
  });

  test('an object resolves from cwd, under the same contract', () => {
    const options = { registry, cwd: project({ 'w/x': '' }), mock: false };
    expect(resolveTask(task({ workspace: { template: 'w' } }), options)).toMatchObject({
      arm: 'default',
      workspace: { template: join(options.cwd, 'w') },
      limits: { timeout_seconds: 3600 },
      pass_score: 0,
      min_pass_rate: 1,
    });
    expect(resolveTask(task({ evaluation: [{ ...evaluation[0], required: false }] }), options).pass_score).toBe(1);
    expect(() => resolveTask(agent({ model: 'm' }, 'idle'), options)).toThrow(HarnessContractError);
  });
});
