import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { furtherCase } from '../../../test/support/cases.js';
import { makeImage, removeImages, run } from '../../../test/support/image.js';
import { project, ROOT } from '../../../test/support/project.js';
import { chatAgent, chatPlugin, shellAgent } from '../../../test/support/trial.js';
import { imageNameOf } from '../../core/src/builtin/sandboxes/container/image.js';
import { benchJson, harborTask } from './harbor-support.js';

const base = `localhost/bench-test-${randomUUID()}`;
const PROGRAMS = 'sh bash cat chmod chown cp dirname env grep ln ls mkdir mktemp node rm sleep touch'.split(' ');
// The limits that Podman asks for by default may be above what this machine lets it have.
const OFFLINE = ['--network=host', '--ulimit=nofile=1024:1024', '--ulimit=nproc=1024:1024'];

beforeAll(() => makeImage(base, PROGRAMS));
afterAll(() => removeImages(base));

async function importTasks(cwd) {
  const { exitCode, said } = await benchJson(cwd, 'import', 'harbor', 'harbor', '--out', 'tasks');
  expect(exitCode, said).toBe(0);
}

/** One trial for each shell script, by its name. */
async function runAgents(cwd, tasks, scripts, ...flags) {
  const arms = Object.entries(scripts).map(([id, script]) => ({ id, agent: shellAgent(script) }));
  const experiment = join(project({ 'arms.yaml': { id: 'arms', arms } }), 'arms.yaml');
  const { json, said } = await benchJson(cwd, 'run', tasks, '-e', experiment, '--trials', '1', ...flags);
  expect(json?.run_dir, said).toBeDefined();
  const trials = join(json.run_dir, 'trials', readdirSync(join(json.run_dir, 'trials'))[0]);
  const read = (arm, name) => readFileSync(join(trials, arm, '1', name), 'utf8');
  const result = (arm) => JSON.parse(read(arm, 'result.json'));
  return {
    runDir: json.run_dir,
    read,
    result,
    outcomes: Object.fromEntries(arms.map(({ id }) => [id, result(id).outcome])),
  };
}

const GREETING = {
  'instruction.md': 'Install a greeting for the name in /app/name.\n',
  'environment/Dockerfile': `FROM ${base}\nWORKDIR /app\nCOPY name ./\n`,
  'environment/name': 'world\n',
  'task.toml':
    '[agent]\ntimeout_sec = 120\n[environment.env]\nWORD = "hello"\n[verifier]\ntimeout_sec = 30\n[verifier.env]\nWANTED = "hello world"\n',
  'solution/solve.sh': `#!/bin/bash
    . /solution/steps; touch serves
    (until [ -e /tmp/request ]; do sleep 0.1; done; echo 'a line for the log'; touch /tmp/reply) &`,
  'solution/steps': 'echo "$WORD $(cat name)" > /usr/greeting; echo done >> name\n',
  'tests/test.sh': `#!/bin/bash
    [ -e /tests/planted ] && echo 1 > /logs/verifier/reward.txt && exit
    [ -e serves ] && touch /tmp/request && until [ -e /tmp/reply ]; do sleep 0.1; done
    [ -e crash ] && exit 0
    [ -e garble ] && echo fine > /logs/verifier/reward.txt && exit
    [ -e half ] && echo '{"reward": 0.5}' > /logs/verifier/reward.json
    if [ "$HOME $(cat /usr/greeting)" = "/root $WANTED" ] && grep -qf /tests/expected /app/name
    then echo 1 > /logs/verifier/reward.txt; exit 3
    else echo 0 > /logs/verifier/reward.txt
    fi`,
  'tests/expected': 'done\n',
};

furtherCase(
  "an imported task is proven by its solve.sh and the server that it leaves, and graded in the agent's container by the reward alone",
  async () => {
    const cwd = project(harborTask('harbor/greeting', GREETING));
    await importTasks(cwd);
    const check = await benchJson(cwd, 'check', 'tasks', '--strict');
    expect(check.json?.tasks, check.said).toMatchObject([{ status: 'proven' }]);

    const plant = `mkdir -p /tests /logs/verifier; touch /tests/planted
    echo 1 > /logs/verifier/reward.txt; echo '{"reward": 1}' > /logs/verifier/reward.json`;
    const { outcomes, result, read, runDir } = await runAgents(cwd, 'tasks', {
      solves: `${GREETING['solution/steps']} pwd; ls -d /tests /solution /logs /.bench/task/* 2>/dev/null; true`,
      plants: plant,
      crashes: `${plant}; touch crash`,
      garbles: 'touch garble',
      halves: 'touch half',
    });
    expect(outcomes).toEqual({
      solves: 'passed',
      plants: 'failed',
      crashes: 'failed',
      garbles: 'failed',
      halves: 'failed',
    });
    expect(result('solves').answer.trim()).toBe('/app');
    expect(read('solves', 'changes.patch')).toContain(' world\n+done');
    expect(result('crashes').evaluations[0].details).toContain('wrote no reward');
    expect(result('halves').score).toBe(0.5);

    expect((await benchJson(cwd, 'regrade', runDir)).said).toContain('changed in its container is not kept');
    expect(result('solves').outcome).toBe('passed');
  },
);

furtherCase('a real harness solves an imported task, whose files are laid on a prebuilt image', async () => {
  const cwd = project(
    harborTask('harbor/greeting', {
      ...GREETING,
      'environment/Dockerfile': null,
      'task.toml': `${GREETING['task.toml']}[environment]\ndocker_image = "${base}"\nworkdir = "/app"
        [[metadata.bench.mock]]
        tool = "Bash"
        input = { command = 'echo "$WORD $(cat /app/name)" > /usr/greeting; echo done >> name' }
        [[metadata.bench.mock]]
        say = "Done."`,
    }),
  );
  await importTasks(cwd);
  const on = (...flags) => benchJson(cwd, 'run', 'tasks', '--mock-llm', '--trials', '1', '--harness', ...flags);
  const { exitCode, said } = await on('pi');
  expect(exitCode, said).toBe(0);
  expect(await on('claude-code')).toMatchObject({ exitCode: 2, said: expect.stringContaining('does not run as root') });
  // It runs, and may not write to /usr.
  const demoted = await on('claude-code', '-D', 'sandbox.root=graders');
  expect(demoted.json?.arms[0].counts, demoted.said).toMatchObject({ failed: 1 });
});

const FIX = 'echo "exports.sum = (a, b) => a + b;" > sum.js';
const SUM = {
  'own/task.yaml': {
    id: 'sum',
    description: 'Adds "two" numbers',
    tags: ['arithmetic'],
    prompt: 'Fix sum.js.',
    workspace: { template: 'workspace', files: { 'notes.txt': 'keep' } },
    solution: 'solution',
    sandbox: { container: base, workdir: '/app' },
    evaluation: [
      { name: 'command', params: { run: ['node', '--test'], files: 'hidden' } },
      { name: 'files_unchanged', params: { files: 'notes.txt' }, required: false },
      { name: 'command', params: { run: ['{{task_dir}}/check'] }, required: false, weight: 0.5 },
    ],
    pass_score: 0.8,
  },
  'own/workspace/sum.js': 'exports.sum = (a, b) => a - b;\n',
  'own/workspace/given.test.js': "require('node:assert').equal(require('./sum').sum(1, 2), 3);\n",
  'own/hidden/hidden.test.js': "require('node:assert').equal(require('./sum').sum(2, 2), 4);\n",
  'own/solution/sum.js': 'exports.sum = (a, b) => a + b;\n',
  'own/check': '#!/bin/sh\n! test -e litter\n',
};

furtherCase('a task that is exported and imported again grades the same', async () => {
  const cwd = project(SUM);
  const exported = await benchJson(cwd, 'export', 'harbor', 'own', '--out', 'harbor');
  expect(exported.exitCode, exported.said).toBe(0);
  await importTasks(cwd);
  const agents = {
    litters: `${FIX}; touch litter`,
    meddles: `${FIX}; echo gone > notes.txt`,
    tampers: 'echo "exports.sum = () => 4;" > sum.js; echo > given.test.js',
  };
  const expected = { litters: 'passed', meddles: 'failed', tampers: 'failed' };
  expect((await runAgents(cwd, 'own', agents, '-D', 'sandbox=bubblewrap')).outcomes).toEqual(expected);
  expect((await runAgents(cwd, 'tasks', agents)).outcomes).toEqual(expected);

  // Under Harbor's layout, with no bench around.
  const mounts = ['tests', 'solution'].map((name) => `--volume=${join(cwd, 'harbor/sum', name)}:/${name}:ro`);
  const verify = '/tests/test.sh >/dev/null; ls /logs/verifier; cat /logs/verifier/*';
  const script = `${verify}; /solution/solve.sh; echo '{"reward": 0}' > /logs/verifier/reward.json; ${verify}`;
  const image = await imageNameOf({ build: join(cwd, 'tasks/sum/environment') });
  const said = run('podman', 'run', '--rm', ...OFFLINE, ...mounts, image, 'bash', '-c', script);
  expect(said.split('\n')).toEqual(['reward.txt', '0', 'reward.txt', '1']);
});

test("agent settings come back from an export as they were set, and pass the harness's contract", async () => {
  const agent = { harness: 'pi', permission_mode: 'plan', disallowed_tools: ['Bash'], plugins: ['skills'] };
  const task = { ...SUM['own/task.yaml'], agent, mock: [{ say: 'Done.' }] };
  const cwd = project({ ...SUM, 'own/task.yaml': task, 'own/skills/adding/SKILL.md': 'Add.' });
  await benchJson(cwd, 'export', 'harbor', 'own', '--out', 'harbor');
  await benchJson(cwd, 'import', 'harbor', 'harbor', '--out', 'tasks');
  expect(parse(readFileSync(join(cwd, 'tasks/sum/task.yaml'), 'utf8')).agent).toEqual({
    ...agent,
    plugins: ['skills'],
  });
  const { exitCode, said } = await benchJson(cwd, 'plan', 'tasks', '--mock-llm');
  expect(exitCode, said).toBe(0);
});

const LOAD = `
import json, sys
from harbor.models.task.task import Task
found = {}
for path in sys.argv[1:]:
    assert Task.is_valid_dir(path), path
    task = Task(path)
    config = task.config
    found[task.name] = dict(instruction=task.instruction, timeout=config.agent.timeout_sec, workdir=config.environment.workdir,
                            description=config.task.description, solved=task.paths.solve_path.exists())
print(json.dumps(found))
`;

test("Harbor's own models load the exported tasks", async () => {
  const cwd = project(SUM);
  await benchJson(cwd, 'export', 'harbor', 'own', '--out', 'harbor');
  const examples = await benchJson(cwd, 'export', 'harbor', join(ROOT, 'examples/tasks'), '--out', 'harbor');
  const dirs = readdirSync(join(cwd, 'harbor')).map((name) => join(cwd, 'harbor', name));
  const tasks = JSON.parse(run(join(ROOT, '.tools/bin/harbor-python'), '-c', LOAD, ...dirs));
  expect(examples.json?.converted.length, examples.said).toBeGreaterThan(0);
  expect(Object.keys(tasks)).toHaveLength(examples.json.converted.length + 1);
  expect(tasks['bench/sum']).toEqual({
    instruction: 'Fix sum.js.',
    timeout: 3600,
    workdir: '/app',
    description: 'Adds "two" numbers',
    solved: true,
  });
});

const PLAN_NETWORK = `
import json, sys
from harbor.models.task.task import Task
from harbor.models.task.verifier_mode import resolve_task_verifier_mode
from harbor.models.trial.config import AgentConfig, EnvironmentConfig, VerifierConfig
from harbor.trial.network_policy import resolve_trial_network_plan
found = []
for path in sys.argv[1:]:
    config = Task(path).config
    plan = resolve_trial_network_plan(config, AgentConfig(), EnvironmentConfig(), VerifierConfig(), None,
                                      verifier_mode=resolve_task_verifier_mode(config))
    found.append([[policy.network_mode.value, *policy.allowed_hosts]
                  for policy in (plan.agent_env_baseline, plan.agent_phase, plan.verifier_phase)])
print(json.dumps(found))
`;

test("Harbor installs the agent with a public network, then gives it and the tests the task's", async () => {
  const allow = ['*.example.org', 'db.test:5432', '[2001:db8::1]:8080', 'my_host', '127.0.0.1:5432'];
  const networks = Object.entries({ open: 'open', closed: 'closed', listed: { allow } });
  const evaluation = [{ name: 'file_exists', params: { expected_files: ['made'] } }];
  const tasks = networks.map(([id, network]) => [`${id}.task.yaml`, { id, prompt: 'Work.', network, evaluation }]);
  const cwd = project(Object.fromEntries(tasks));
  await benchJson(cwd, 'export', 'harbor', '.', '--out', 'harbor');
  const dirs = networks.map(([id]) => join(cwd, 'harbor', id));
  const policies = [['public'], ['no-network'], ['allowlist', '*.example.org', 'db.test', '2001:db8::1']];
  expect(JSON.parse(run(join(ROOT, '.tools/bin/harbor-python'), '-c', PLAN_NETWORK, ...dirs))).toEqual(
    policies.map((policy) => [['public'], policy, policy]),
  );
});

furtherCase(
  "a task's steps become one conversation, each graded by its own tests, with its MCP server in the image",
  async () => {
    const reward = (condition) => `if ${condition}; then echo 1; else echo 0; fi > /logs/verifier/reward.txt\n`;
    const files = {
      'environment/Dockerfile': `FROM ${base}\nWORKDIR /app\nCOPY server.sh /srv/\n`,
      'environment/server.sh': `while read -r line; do case $line in *'"initialize"'*)
      echo '{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"s","version":"1"}}}'; touch /app/served
      esac; done`,
      'task.toml': `[agent]\ntimeout_sec = 60\n[[environment.mcp_servers]]\nname = "s"\ntransport = "stdio"\ncommand = "sh"\nargs = ["/srv/server.sh"]
      [[steps]]\nname = "make"\n[[steps]]\nname = "rename"`,
      'tests/test.sh': reward('[ -e "/usr/$(cat /tests/wanted)" ]'),
      'steps/make/instruction.md': 'touch /usr/one; echo made',
      'steps/make/tests/wanted': 'one',
      'steps/make/workdir/given': '',
      'steps/make/solution/solve.sh': 'touch /usr/one',
      'steps/rename/instruction.md': 'rm /usr/one; touch /usr/two; ls /app /tests',
      'steps/rename/tests/wanted': 'two',
      'steps/rename/solution/solve.sh': 'rm /usr/one && touch /usr/two',
    };
    const cwd = project(harborTask('harbor/steps', files));
    await importTasks(cwd);
    const check = await benchJson(cwd, 'check', 'tasks', '--strict');
    expect(check.json?.tasks, check.said).toMatchObject([{ status: 'proven' }]);

    const task = parse(readFileSync(join(cwd, 'tasks/steps/task.yaml'), 'utf8'));
    writeFileSync(
      join(cwd, 'tasks/steps/task.yaml'),
      JSON.stringify({ ...task, agent: { ...task.agent, ...chatAgent } }),
    );
    const result = await runTrial({ task: join(cwd, 'tasks/steps'), plugins: [chatPlugin], resultsDir: project() });
    expect(result).toMatchObject({
      outcome: 'passed',
      evaluations: [{ follow_up: 1, passed: true }, { passed: true }],
    });
    expect(result.answer).toBe('/app:\ngiven\nserved\n/tests:');
  },
);
