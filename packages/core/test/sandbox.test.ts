import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import { afterEach, expect, test, vi } from 'vitest';
import commandPlugin from '../../../harnesses/command/src/index.js';
import { bench, startBench } from '../../../test/support/cli.js';
import { Link, project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { prepareHost } from '../src/host/host.js';
import { loadProject } from '../src/plan/load/project.js';
import { resolvePlan } from '../src/plan/plan.js';
import { createRegistry } from '../src/plan/registry/registry.js';
import { executeTrial } from '../src/trial/execute.js';
import { grader, sleeper, variant, variantAgent } from './sandbox-support.js';

afterEach(() => void vi.unstubAllEnvs());

const done = [{ name: 'answer_contains', params: { text: 'done' } }];
const marksIn = (text) => [...new Set(text.match(/MARK-[a-z-]+/g))].sort();
const commandAgent = (...run) => ({ harness: 'command', options: { run } });

function answers(run) {
  const { run_dir } = JSON.parse(run.stdout);
  const results = readdirSync(run_dir, { recursive: true }).filter((path) => path.endsWith('/result.json'));
  return results.map((path) => JSON.parse(readFileSync(join(run_dir, path), 'utf8')));
}

test.each([
  ['bubblewrap', ['MARK-docs', 'MARK-named']],
  [
    'none',
    ['docs', 'env', 'grader', 'hidden', 'home', 'mock', 'named', 'other', 'results', 'solution', 'trial'].map(
      (name) => `MARK-${name}`,
    ),
  ],
])('what an agent finds under %s, with the tasks inside the repository under study', async (use, expected) => {
  const home = project({ '.ssh/key': 'MARK-home', 'data/named': 'MARK-named' });
  const workspaces = project({ 'bench-other/workspace/file': 'MARK-trial' });
  const search = `grep -rhoas 'MARK-[a-z][a-z]*' "$0" ${home} ${workspaces}; git -C "$0" grep -ho 'MARK-[a-z]*' HEAD; echo done`;
  const cwd = project({
    'docs/guide.md': 'MARK-docs',
    '.env': 'NOTE=MARK-env',
    'out/earlier/result.txt': 'MARK-results',
    'tasks/a.task.yaml': {
      id: 'a',
      prompt: 'Look.',
      solution: 'solution',
      policy: { root: '..' },
      sandbox: { use, readable: ['~/data'] },
      agent: commandAgent('sh', '-c', search, '{{task_dir}}/..'),
      evaluation: [{ name: 'command', params: { run: ['{{task_dir}}/check'], files: 'hidden' } }],
      mock: [{ say: 'MARK-mock' }],
    },
    'tasks/check': '#!/bin/sh\n# MARK-grader\ntest -f test.txt',
    'tasks/hidden/test.txt': 'MARK-hidden',
    'tasks/solution/answer.txt': 'MARK-solution',
    'tasks/b/task.yaml': { id: 'b', prompt: 'Rest.', agent: shellAgent('echo done'), evaluation: done },
    'tasks/b/expected.txt': 'MARK-other',
  });
  execFileSync('sh', ['-c', 'git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm t'], {
    cwd,
  });
  const flags = ['--json', '--trials', '1', '--results-dir', 'out', '--workspaces-dir', workspaces];
  const run = await bench(['run', 'tasks', ...flags], { cwd, env: { HOME: home } });

  const result = answers(run).find(({ task_id }) => task_id === 'a');
  expect(result).toMatchObject({ outcome: 'passed', provenance: { sandbox: use } });
  expect(marksIn(result.answer)).toEqual(expected);
});

test('the agent and its grader write only in the workspace, HOME and the temporary folder', async () => {
  const outside = project();
  const places = ['.', '$HOME', '$TMPDIR', '..', outside, '/usr', '/'];
  const script = `for dir in ${places.join(' ')}; do touch $dir/bench-probe 2>/dev/null && printf y || printf n; done`;
  const { result } = await trial({
    sandbox: { readable: [outside] },
    agent: shellAgent(script),
    evaluation: [grader('sh', '-c', script)],
  });
  expect(result.provenance.sandbox).toBe('bubblewrap');
  expect(result.answer).toBe('yyynnnn');
  expect(result.evaluations[0].details).toMatch(/\nyyynnnn$/);
  expect(readdirSync(outside)).toEqual([]);
});

test('programs start from a home that stays hidden', async () => {
  const home = project({
    'notes.txt': 'MARK-home',
    '.local/share/keys': 'MARK-share',
    '.local/bin/linked': new Link('../../npm/lib/node_modules/linked/cli.js'),
    'npm/lib/node_modules/linked/cli.js': "#!/usr/bin/env node\nconsole.log(require('dependency'))",
    'npm/lib/node_modules/dependency/index.js': "module.exports = 'linked'",
    '.local/bin/wrapped': '#!/bin/sh\nexec "$(dirname "$0")/../../apps/wrapped/bin/run"',
    'apps/wrapped/bin/run': '#!/bin/sh\ncat "$(dirname "$0")/../lib/text"',
    'apps/wrapped/lib/text': 'wrapped\n',
    '.cloud/bin/cloud': '#!/bin/sh\necho cloud',
    '.cloud/token': 'MARK-token',
    alias: new Link('.cloud'),
  });
  execFileSync('python3', ['-m', 'venv', '--without-pip', join(home, 'venv')]);
  vi.stubEnv('HOME', home);
  vi.stubEnv('PATH', `${home}/.local/bin:${home}/alias/bin:${home}/venv/bin:${process.env.PATH}`);
  const python = `python -c 'import sys, json; print(sys.prefix)'`;
  const { result } = await trial({
    agent: shellAgent(`linked; wrapped; cloud; ${python}; grep -rhs MARK- ${home}/[.nap]?*; true`),
  });
  expect(result.answer.trim().split('\n')).toEqual(['linked', 'wrapped', 'cloud', join(home, 'venv')]);
});

test('an agent kept beside the task has its own files, and a grader has what the agent is denied', async () => {
  const list = 'cd "$(dirname "$0")"; cat lib.txt check hidden/* solution/* task.yaml 2>/dev/null';
  const { result } = await trial(
    {
      description: 'MARK-task',
      solution: 'solution',
      agent: commandAgent('{{task_dir}}/agent'),
      evaluation: [{ name: 'command', params: { run: ['{{task_dir}}/check'], files: 'hidden' } }],
    },
    {
      agent: `#!/bin/sh\n${list}; true`,
      check: `#!/bin/sh\n# MARK-check\n${list}; true`,
      'lib.txt': 'MARK-lib\n',
      'hidden/test': 'MARK-hidden\n',
      'solution/answer': 'MARK-solution\n',
    },
  );
  expect(marksIn(result.answer)).toEqual(['MARK-lib']);
  expect(marksIn(result.evaluations[0].details)).toEqual(['MARK-check', 'MARK-hidden', 'MARK-lib']);
});

test('thousands of tasks beside the agent are all hidden, within what bwrap takes as arguments', async () => {
  const task = (id) => [`${id}.task.yaml`, { id, prompt: 'MARK-task', evaluation: done }];
  const cwd = project({
    'bench.yaml': { defaults: { agent: commandAgent('{{task_dir}}/agent') } },
    agent: '#!/bin/sh\ncd "$(dirname "$0")"; cat link *.task.yaml 2>/dev/null; echo done',
    'lib.txt': 'MARK-lib\n',
    link: new Link('lib.txt'),
    ...Object.fromEntries(Array.from({ length: 3100 }, (_, index) => task(`t${index}`))),
  });
  const registry = createRegistry([commandPlugin]);
  const query = { project: loadProject({ cwd, env: process.env }), cwd, paths: ['.'], ids: [], suites: [] };
  const { tasks } = resolvePlan({ ...query, registry, flags: {}, defines: [], mock: false });
  const host = await prepareHost({ tasks, registry, env: process.env, prices: {} });
  const result = await executeTrial(host, tasks[0], { number: 1, trialDir: project() });
  expect(result.answer).toBe('MARK-lib\ndone\n');
});

test.each(['SIGINT', 'SIGTERM'])('a cooperative stop by %s reaches the agent alone', async (signal) => {
  const { command, count } = sleeper();
  const abort = new AbortController();
  const script = `trap 'kill -0 $! && echo stopped; exit 0' ${signal.slice(3)}; (${command} &); ${command} & wait`;
  const options = { plugins: [variant({ launch: { stop: { signal } } })], signal: abort.signal };
  const running = trial({ sandbox: 'bubblewrap', agent: variantAgent(script) }, {}, options);
  await expect.poll(count, { timeout: 60_000 }).toBe(2);
  abort.abort();
  expect((await running).read('stdout.log')).toBe('stopped\n');
  expect(count()).toBe(0);
});

test('an agent that ignores SIGTERM gets it, and is then killed', async () => {
  const { command, count } = sleeper();
  const abort = new AbortController();
  const agent = shellAgent(`trap 'echo asked' TERM; while :; do ${command} & wait; done`);
  const running = trial({ sandbox: 'bubblewrap', agent }, {}, { signal: abort.signal });
  await expect.poll(count, { timeout: 60_000 }).toBe(1);
  abort.abort();
  expect((await running).read('stdout.log')).toBe('asked\n');
  expect(count()).toBe(0);
});

test('no descendant is alive when grading starts, or after bench is killed', async () => {
  const { command, count } = sleeper();
  const leave = `(env -i setsid ${command} >/dev/null 2>&1 &); until grep -qs '^sleep' /proc/*/comm; do :; done`;
  const pathLog = { name: 'pathLog', params: z.strictObject({}), evaluate: () => ({ passed: !count(), details: '' }) };
  const plugins = [{ name: 'pathLog', spiVersion: 1, evaluators: [pathLog] }];
  const task = { sandbox: 'bubblewrap', agent: shellAgent(leave), evaluation: [{ name: 'pathLog' }] };
  expect((await trial(task, {}, { plugins })).result.outcome).toBe('passed');

  const agent = shellAgent(`${leave}; ${command}`);
  const cwd = project({ 'task.yaml': { ...task, id: 'a', prompt: 'Work.', agent, evaluation: done } });
  const run = startBench(['run', '--trials', '1', '--workspaces-dir', project()], { cwd });
  await expect.poll(count, { timeout: 60_000 }).toBe(2);
  run.kill('SIGKILL');
  await run;
  await expect.poll(count, { timeout: 60_000 }).toBe(0);
});

test('a program that cannot start is an error, and one that only says so has failed', async () => {
  const graded = async (...run) =>
    (await trial({ sandbox: 'bubblewrap', agent: shellAgent('true'), evaluation: [grader(...run)] })).result;
  expect((await graded('no-such-grader')).error.message).toContain('no-such-grader is not on PATH');
  expect((await graded('sh', '-c', 'echo "bwrap: execvp x: No such file" >&2; exit 1')).outcome).toBe('failed');
  expect((await trial({ sandbox: 'bubblewrap', agent: commandAgent('./missing') })).result.error.code).toBe(
    'launch_failed',
  );
});

test('where bubblewrap does not work, a real run is refused, and a scripted one says so once', async () => {
  const tools = project({ bwrap: '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1' });
  const task = (id) => ({ id, prompt: 'Work.', agent: shellAgent('echo done'), evaluation: done });
  const cwd = project({ 'a.task.yaml': task('a'), 'b.task.yaml': task('b') });
  const options = { cwd, env: { PATH: `${tools}:${process.env.PATH}` } };

  const refused = await bench(['run', '-D', 'sandbox=bubblewrap'], options);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toContain('No permissions to create new namespace');
  expect(existsSync(join(cwd, '.bench'))).toBe(false);

  const advice = /No permissions to create new namespace.*allow it user namespaces.*write sandbox: none/s;
  expect(await bench(['run'], options)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(advice) });
  expect((await bench(['doctor', 'command'], options)).stdout).toMatch(advice);
  expect((await bench(['plan', '-D', 'sandbox=none'], options)).exitCode).toBe(0);

  const run = await bench(['run', '--mock-llm', '--json', '--trials', '1'], options);
  expect(run.stderr.match(/with no sandbox/g)).toHaveLength(1);
  expect(answers(run).map(({ provenance }) => provenance.sandbox)).toEqual(['none', 'none']);
});

test('an agent that runs elsewhere is recorded as unconfined, and takes no named sandbox', async () => {
  const options = { plugins: [variant({ program: { remote: true } })] };
  const agent = variantAgent('echo done');
  expect((await trial({ agent }, {}, options)).result.provenance.sandbox).toBe('none');
  await expect(trial({ agent, sandbox: 'bubblewrap' }, {}, options)).rejects.toThrow(/runs elsewhere/);
});

test.each([
  ['bublewrap', /not a known sandbox.*"bubblewrap"/s],
  [{ cpus: 2 }, /sandbox\.cpus.*is for a container/s],
  [{ use: 'none', container: 'image' }, /sandbox\.container.*the sandbox is "none"/s],
  [{ readable: ['absent'] }, /"absent" does not exist/],
])('the setting %j is refused', async (sandbox, message) => {
  await expect(trial({ sandbox, agent: shellAgent('true') })).rejects.toThrow(message);
});

test('a plugin brings a sandbox, with options of its own', async () => {
  let closed = false;
  const sandbox = {
    name: 'labelled',
    options: z.strictObject({ label: z.string() }),
    prepare: async ({ label }) => ({
      open: ({ spawn }) => ({
        start: (command) => spawn({ ...command, env: { ...command.env, LABEL: `${label} ${command.role}` } }),
        close: async () => {
          closed = true;
        },
      }),
    }),
  };
  const { result } = await trial(
    {
      sandbox: { use: 'labelled', options: { label: 'the' } },
      agent: shellAgent('printf "$LABEL"'),
      evaluation: [grader('sh', '-c', 'test "$LABEL" = "the grader"')],
    },
    {},
    { plugins: [{ name: 'labelled', spiVersion: 1, sandboxes: [sandbox] }] },
  );
  expect(result).toMatchObject({ outcome: 'passed', answer: 'the agent', provenance: { sandbox: 'labelled' } });
  expect(closed).toBe(true);
});

test('the tasks that a run leaves out are hidden too', async () => {
  const other = { prompt: 'MARK-prompt', agent: shellAgent('true'), solution: 'fix' };
  const cwd = project({
    'agent.sh': `#!/bin/sh\ngrep -rhoas 'MARK-[a-z][a-z]*' "$(dirname "$0")"; echo done`,
    'notes.txt': 'MARK-notes',
    'deploy/task.yaml': 'kind: MARK-foreign',
    'tasks/a/task.yaml': {
      id: 'a',
      prompt: 'Look.',
      agent: commandAgent('{{task_dir}}/../../agent.sh'),
      evaluation: done,
    },
    'tasks/b/task.yaml': { id: 'b', ...other, evaluation: done },
    'tasks/b/expected.txt': 'MARK-folder',
    'tasks/b/fix/file': 'MARK-solution',
    'more/c.task.yaml': {
      id: 'c',
      ...other,
      evaluation: [{ name: 'command', params: { run: ['{{task_dir}}/check'], files: 'hidden' } }],
    },
    'more/fix/file': 'MARK-solution',
    'more/hidden/file': 'MARK-hidden',
    'more/check': 'MARK-grader',
  });
  const [result] = answers(await bench(['run', 'tasks/a', '--json', '--trials', '1'], { cwd }));
  expect(marksIn(result.answer)).toEqual(['MARK-foreign', 'MARK-notes']);
});

test('an agent reads nothing in /etc that is closed to other users', async () => {
  const closed = 'find /etc -type f ! -perm -o=r -size +0';
  const { result } = await trial({ agent: shellAgent(`${closed} -exec grep -l '' {} + 2>/dev/null; echo done`) });
  expect(execFileSync('sh', ['-c', `${closed} 2>/dev/null; true`], { encoding: 'utf8' })).toContain('/etc/shadow');
  expect(result.answer.trim()).toBe('done');
});
