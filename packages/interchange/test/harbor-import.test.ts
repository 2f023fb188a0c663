import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../../../test/support/project.js';
import { IMPORTERS, writeConversion } from '../src/index.js';
import { benchJson, harborTask } from './harbor-support.js';

async function imported(files) {
  const [source, out] = [project(harborTask('Fix It', files)), project()];
  const conversion = await IMPORTERS.harbor(source);
  await writeConversion(conversion, { out, source, force: false });
  const read = (name) => readFileSync(join(out, 'fix-it', name), 'utf8');
  return { ...conversion, out, read, task: () => parse(read('task.yaml')) };
}

test('a task keeps its settings, as it was saved on Windows too', async () => {
  const files = {
    'task.toml': `version = "1.0"
      [metadata]
      category = "games"
      tags = ["chess"]
      [agent]
      timeout_sec = 900.0
      [verifier]
      timeout_sec = 30.0
      env = { LEVEL = "a b" }
      [environment]
      docker_image = "someone/chess:1"
      cpus = 1
      memory = "1.5G"
      workdir = "/app/"
      env = { MODE = "fast" }`,
    'instruction.md': '<!-- CANARY 1 -->\n# canary 2\n\nPlay.\n# canary 3\n',
    'tests/test.sh': '#!/usr/bin/env bash\ntrue\n',
    'solution/solve.sh': 'true\n',
  };
  const windows = Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  for (const { task, read, converted } of [await imported(files), await imported(Object.fromEntries(windows))]) {
    expect(converted[0].notes).toEqual([]);
    expect(task()).toMatchObject({
      suite: 'games',
      tags: ['chess'],
      limits: { timeout_seconds: 900 },
      sandbox: {
        container: 'docker.io/someone/chess:1',
        workdir: '/app',
        cpus: 1,
        memory_mb: 1536,
        env: { MODE: 'fast' },
      },
      evaluation: [
        { params: { run: ['env', 'LEVEL=a b', '/usr/bin/env', 'bash', '/tests/test.sh'], timeout_seconds: 30 } },
      ],
    });
    expect([read('instruction.md'), read('tests/test.sh')]).toEqual(['Play.\n# canary 3\n', files['tests/test.sh']]);
    expect(task().solution_run.slice(-2)).toEqual(['bash', '/solution/solve.sh']);
  }
});

test.each([
  [{ 'task.toml': '[verifier]\nnetwork_mode = "allowlist"' }, 'narrower network of the verifier'],
  [{ 'task.toml': '[[environment.mcp_servers]]\nname = "tickets"' }, 'MCP server tickets: bench does not start'],
  [{ 'task.toml': '[environment]\ngpus = 1' }, 'GPUs'],
  [{ 'task.toml': '[environment]\nskills_dir = "/skills"' }, 'skills in /skills'],
  [{ 'task.toml': '[environment.healthcheck]\ncommand = "true"' }, 'health check'],
  [{ 'task.toml': '[agent]\nuser = "dev"' }, '[agent], dev'],
  [{ 'task.toml': '[verifier]\nenvironment_mode = "separate"' }, "verifier's own container"],
  [{ 'task.toml': `[verifier.env]\nKEY = "$\{JUDGE_KEY}"` }, 'takes KEY from the host'],
  [{ 'environment/docker-compose.yaml': 'services: {main: {}, db: {}}' }, 'services main, db'],
  [{ 'environment/Dockerfile': 'FROM a\nENTRYPOINT ["/start"]' }, 'ENTRYPOINT'],
  [{ 'environment/Dockerfile': 'FROM a\nUSER root\nUSER dev' }, 'USER, dev'],
  [{ 'instruction.md': 'Write ~/notes.' }, 'home folder'],
  [{ 'tests/.harborignore': '*.log' }, '.harborignore'],
])('%j is named as bearing on the verdict', async (files, words) => {
  const { converted, read } = await imported(files);
  expect(converted[0].notes.filter(({ grading }) => grading)).toEqual([
    { message: expect.stringContaining(words), grading: true },
  ]);
  expect(read('task.yaml')).toContain(words);
});

test.each([
  [
    { 'task.toml': '[[steps]]\nname = "z"\n[[steps]]\nname = "a"', 'steps/a/workdir/setup.sh': 'true' },
    'step a has a workdir',
  ],
  [{ 'task.toml': '[[steps]]\nname = "../a"' }, 'must be the name of a folder'],
  [{ 'task.toml': '[environment]\nos = "windows"' }, 'windows'],
  [{ 'task.toml': '[environment]\nmemory = "lots"' }, 'environment.memory: must be a size'],
  [{ 'task.toml': '[agent]\nnetwork_mode = "none"' }, 'agent.network_mode'],
  [{ 'task.toml': '[environment]\nallowed_hosts = ["a.test"]' }, 'environment: allowed_hosts needs network_mode'],
  [{ 'task.toml': '[agent' }, 'task.toml'],
  [{ 'task.toml': '[metadata.bench.agent]\nenv = ["MY_TOKEN"]' }, 'metadata.bench.agent'],
  [{ 'tests/test.sh': null }, 'tests/test.sh does not exist'],
  [{ 'instruction.md': '# canary\n' }, 'instruction.md is empty'],
  [{ 'environment/Dockerfile': null }, 'no docker_image'],
  [{ 'task.toml': null, 'task.yaml': 'instruction: x', 'run-tests.sh': '' }, 'Terminal-Bench 1'],
])('%j is skipped, with the reason', async (files, words) => {
  const { converted, skipped } = await imported(files);
  expect([converted, skipped.map(({ reason }) => reason)]).toEqual([[], [expect.stringContaining(words)]]);
});

test.each([
  ['COPY skills /root/.claude/skills', ['charts', 'maps']],
  ['COPY --chown=1 skill[s] \\\n /tmp/staged/', ['charts', 'maps']],
  ['ADD ["./skills/maps/", "/opt/maps"]', ['maps']],
  ['COPY extra /etc/agent/skills', ['tables']],
  ['COPY extra /app', []],
  ['COPY --from=other skills /skills', []],
])('the skills of %j become the plugins %j', async (step, names) => {
  const { task, out, read } = await imported({
    'environment/Dockerfile': `FROM a\n${step}\n`,
    'environment/skills/charts/SKILL.md': 'charts',
    'environment/skills/maps/skill.md': 'maps',
    'environment/skills/maps/scripts/draw.py': '',
    'environment/extra/tables/Skill.md': 'tables',
  });
  const folder = join(out, 'fix-it/skills');
  expect(task().agent?.plugins).toEqual(names.length > 0 ? ['skills'] : undefined);
  expect(existsSync(folder) ? readdirSync(folder).map((name) => read(`skills/${name}/SKILL.md`)) : []).toEqual(names);
  expect(existsSync(join(folder, 'maps/scripts/draw.py'))).toBe(names.includes('maps'));
});

test("a Dockerfile's base images get the registry that Docker assumes", async () => {
  const lines = (library, hub) => [
    `FROM --platform=linux/amd64 ${library}python:3.13 AS Tools`,
    'RUN python <<END\nfrom os import path\nEND',
    `from ${hub}someone/base:$TAG`,
    ...['FROM ghcr.io/someone/base', 'FROM $BASE', 'FROM scratch', 'FROM tools'],
  ];
  const { read } = await imported({ 'environment/Dockerfile': lines('', '').join('\n') });
  expect(read('environment/Dockerfile')).toBe(lines('docker.io/library/', 'docker.io/').join('\n'));
});

test('an imported task is refused any other sandbox, where its paths would be those of this machine', async () => {
  const { out } = await imported({ 'solution/solve.sh': 'true' });
  const { exitCode, said } = await benchJson(out, 'plan', '.', '--harness', 'none', '-D', 'sandbox=none');
  expect(exitCode).toBe(2);
  for (const key of ['files_at', 'reward_dir', 'solution_at'])
    expect(said).toMatch(new RegExp(`${key}.*path in a container`, 's'));
});

test('MCP servers are kept where bench can reach them, and never become a port of this machine', async () => {
  const server = (name, settings) => `[[environment.mcp_servers]]\nname = "${name}"\n${settings}\n`;
  const { task, converted } = await imported({
    'task.toml': [
      server('my docs', 'transport = "stdio"\ncommand = "python3"\nargs = ["./docs.py"]'),
      server('wiki', 'transport = "streamable-http"\nurl = "https://wiki.example.com/mcp"'),
      server('local', 'url = "http://127.0.0.1:8000/sse"'),
    ].join(''),
  });
  expect(task().agent.mcp_servers).toEqual({
    my_docs: { run: ['python3', '{{workspace_path}}/./docs.py'] },
    wiki: { url: 'https://wiki.example.com/mcp' },
  });
  expect(converted[0].notes).toContainEqual({ message: expect.stringContaining('MCP server local'), grading: true });
});
