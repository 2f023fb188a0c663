// Installs bench outside the checkout, with npm and pnpm, from a git URL and a tarball, and uses it as a new user would.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';

const PROGRAM = `
import { runTrial, type TrialResult } from '@bench/core';
import type { Plugin } from '@bench/core/spi';
import '@bench/conformance';
import command from '@bench/harness-command';

const plugins: Plugin[] = [command];
const result: TrialResult = await runTrial({
  task: {
    id: 'echo',
    prompt: 'hello',
    agent: { harness: 'command', options: { run: ['cat'] } },
    evaluation: [{ name: 'answer_contains', params: { text: 'hello' } }],
  },
  plugins,
});
// @ts-expect-error: this is accepted only when the types are missing
result.outcome === 'no such outcome';
console.log(result.outcome);
`;

const scratch = mkdtempSync(join(tmpdir(), 'bench-package-'));
const asked: string[] = [];
/** Stands in for the registry of the `@bench` scope, to show that nothing asks it. */
const registry = createServer((request, response) => {
  asked.push(request.url ?? '');
  response.writeHead(404).end();
});

/** A repository of the files as they are now, committed or not. */
async function snapshot(): Promise<string> {
  const cwd = join(scratch, 'repository');
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of stdout.split('\0').filter(existsSync)) cpSync(file, join(cwd, file), { verbatimSymlinks: true });
  const git = execa({ cwd, env: { GIT_CONFIG_GLOBAL: '/dev/null' } });
  await git`git init`;
  await git`git add --all`;
  await git`git -c user.name=bench -c user.email=bench@localhost commit --message snapshot`;
  return cwd;
}

/** As in a checkout, where pnpm has installed the dependencies. */
async function tarballOf(cwd: string): Promise<string> {
  await execa('pnpm', ['install', '--frozen-lockfile', '--prefer-offline'], { cwd });
  const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd });
  return join(scratch, stdout.trim());
}

/** With the commands of docs/install.md. */
async function install(manager: 'npm' | 'pnpm', source: string): Promise<string> {
  const cwd = mkdtempSync(join(scratch, `${manager}-`));
  const { port } = z.object({ port: z.number() }).parse(registry.address());
  writeFileSync(join(cwd, 'package.json'), '{"private": true, "type": "module"}');
  writeFileSync(join(cwd, '.npmrc'), `@bench:registry=http://127.0.0.1:${port}\n`);
  const run = execa({ cwd });
  if (manager === 'npm') await run`npm install --save-dev --no-audit --no-fund --prefer-offline ${source}`;
  else {
    const building = source.startsWith('git+') ? [`--allow-build=bench@${source}`] : [];
    await run`pnpm add --save-dev --prefer-offline --allow-build=!msgpackr-extract ${building} ${source}`;
    const links = ['core', 'conformance', 'harness-command'].map((name) => `link:node_modules/bench/dist/${name}`);
    await run`pnpm add --save-dev ${links}`;
  }
  assert.deepEqual(asked, [], 'the install asked a registry for @bench packages');
  return cwd;
}

async function use(cwd: string): Promise<void> {
  // Without the checkout's own node_modules/.bin, which a package script has on its PATH.
  const PATH = process.env.PATH?.split(':').filter((dir) => !dir.includes('node_modules'));
  const offline = (...command: string[]) =>
    execa(resolve('scripts/offline'), command, { cwd, env: { PATH: PATH?.join(':'), HOME: cwd }, extendEnv: false });
  await offline('node_modules/.bin/bench', 'init');
  const { stdout } = await offline('node_modules/.bin/bench', 'run', '--mock-llm', '--trials', '1', '--json');
  assert.equal(JSON.parse(stdout).arms[0].pass_rate, 1);

  // The page's script and style are read from the installed package.
  await offline('node_modules/.bin/bench', 'report', '--mock', '--output', 'report.html');
  const page = readFileSync(join(cwd, 'report.html'), 'utf8');
  for (const built of ['main.js', 'style.css']) {
    const text = readFileSync(join(cwd, 'node_modules/bench/dist/html-report/dist/page', built), 'utf8');
    assert.ok(text && page.includes(text), `the report lacks ${built}`);
  }
  assert.match(page, /"standing":"passed"/);

  const viewer = offline('node_modules/.bin/bench', 'view');
  const [address] = await once(viewer.stdout, 'data');
  viewer.kill('SIGINT');
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/$/m);
  await viewer;

  // Its bridge is shipped as Python, outside the bundle.
  await offline('node_modules/.bin/bench', 'run', '--mock-llm', '--trials', '1', '--harness', 'antigravity');

  writeFileSync(join(cwd, 'program.ts'), PROGRAM);
  const flags = ['--strict', '--module', 'nodenext', '--lib', 'es2023', '--skipDefaultLibCheck', '--types', 'node'];
  await execa('tsc', [...flags, '--typeRoots', resolve('node_modules/@types'), 'program.ts'], { cwd });
  assert.equal((await offline('node', 'program.js')).stdout, 'passed');
}

try {
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  const repository = await snapshot();
  const sources = { 'a git URL': `git+file://${repository}`, 'a tarball': await tarballOf(repository) };
  // npm takes a minute to build from git.
  const further = process.env.EVERY_CASE
    ? ([
        ['npm', 'a git URL'],
        ['pnpm', 'a tarball'],
      ] as const)
    : [];
  for (const [manager, source] of [['npm', 'a tarball'], ['pnpm', 'a git URL'], ...further] as const) {
    await use(await install(manager, sources[source]));
    console.log(`${manager} installs from ${source}, and the command, the library and its types work`);
  }
} finally {
  registry.close();
  rmSync(scratch, { recursive: true, force: true });
}
