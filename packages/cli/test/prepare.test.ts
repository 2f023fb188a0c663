import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bench, startBench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { git, repository } from '../../core/test/repository.js';
import { benchJson, resultOf, rewrite, task } from './stored-run.js';

const sh = (script) => ['sh', '-c', script];
const grader = (script) => [{ name: 'command', params: { run: sh(script) } }];

/** A registry that counts its requests. While `holds` is set it does not answer them. */
async function registry() {
  const state = { requests: 0, holds: false };
  const server = createServer((_request, response) => {
    state.requests++;
    if (!state.holds) response.end('package');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return Object.assign(state, { fetch: `curl -sf http://127.0.0.1:${server.address().port}/` });
}

function user(files) {
  const [cwd, env] = [project(files), { XDG_CACHE_HOME: project() }];
  return { cwd, env, json: (...args) => benchJson(args, { cwd, env }), text: (...args) => bench(args, { cwd, env }) };
}

test.each(['bubblewrap', 'none'])(
  'under %s, one result starts every agent and grader, and is no change',
  async (sandbox) => {
    const source = await registry();
    const install = `mkdir -p deps/empty ~/.store && ${source.fetch} > deps/package && echo kept > ~/.store/file
    printf '#!/bin/sh\\ncat "%s/deps/package"' "$PWD" > deps/tool && chmod +x deps/tool && ln -s "$PWD/deps/tool" ~/tool
    echo patched > patched.txt && rm dropped.txt && git init -q deps/clone`;
    const intact = `test "$(~/tool)" = package && test "$(cat ~/.store/file)" = kept && test -d deps/empty -a -d deps/clone/.git &&
    grep -q patched patched.txt && test ! -e dropped.txt`;
    const given = { lock: 'one', 'patched.txt': 'given', 'dropped.txt': 'x' };
    const tasks = ['a', 'b'].map((id) => [
      `${id}.task.yaml`,
      task(
        id,
        `${intact} && grep -q ${id} own && touch done; echo spoiled > ~/.store/file; echo spoiled > deps/clone/new`,
        {
          workspace: { files: { ...given, own: id } },
          evaluation: undefined,
        },
      ),
    ]);
    const defaults = {
      sandbox,
      prepare: { run: sh(install), cache_key: ['lock'] },
      evaluation: grader(`${intact} && test -e done`),
    };
    const { json, text, cwd } = user({ ...Object.fromEntries(tasks), 'bench.yaml': { defaults } });

    const runs = await Promise.all([json('run', '--trials', '2'), json('run', '--trials', '1')]);
    expect(
      runs.map(({ exitCode }) => exitCode),
      runs[0].stderr,
    ).toEqual([0, 0]);
    expect(source.requests).toBe(1);
    expect(resultOf(runs[0].runDir, 'b', 2).changes.files).toBe(2);
    expect((await text('regrade', runs[1].runDir)).exitCode).toBe(0);

    rewrite(cwd, 'b.task.yaml', { ...tasks[1][1], workspace: { files: { ...given, own: 'b', lock: 'two' } } });
    expect((await json('run', '--trials', '1')).exitCode).toBe(0);
    expect(source.requests).toBe(2);
  },
);

test('a failure stops its tasks before their agents, shows its output, and is tried once', async () => {
  const source = await registry();
  const prepare = { run: sh(`${source.fetch}; echo; echo "no such package" >&2; exit 3`) };
  const { json, text } = user({
    'a.task.yaml': task('a', 'echo yes', { prepare }),
    'b.task.yaml': task('b', 'echo yes', { prepare }),
    'slow.task.yaml': task('slow', 'echo yes', { prepare: { run: sh('echo begun; sleep 60'), timeout_seconds: 0.3 } }),
    'other.task.yaml': task('other', 'echo yes', { prepare: { run: ['true'] } }),
  });
  const { runDir, stderr, exitCode } = await json('run', '--trials', '2');
  expect(exitCode).toBe(2);
  expect(source.requests).toBe(1);
  expect(stderr).toMatch(
    /No agent will run on a, b:\n {2}prepare failed: .* exited 3\n {2}package\n {2}no such package\n/,
  );
  expect(stderr).toMatch(/did not finish in 0.3 s\n {2}begun\n/);
  expect(resultOf(runDir, 'b', 2)).toMatchObject({ outcome: 'error', error: { code: 'setup_failed' }, answer: '' });
  expect(resultOf(runDir, 'other').outcome).toBe('passed');
  expect((await text('check', '--task', 'a')).stdout).toMatch(
    /^a error .*\n.* exited 3\n {4}package\n {4}no such package\n/,
  );
});

test('it runs in the sandbox, gets the variables that it names, and may not leave their values', async () => {
  const outside = project({ 'file.txt': 'x' });
  const named = (script) => ({ prepare: { run: sh(script), env: ['REGISTRY_TOKEN'] } });
  const { cwd, env } = user({
    'a.task.yaml': task(
      'a',
      'test -z "$REGISTRY_TOKEN" && echo yes',
      named(`test -n "$REGISTRY_TOKEN" -a -z "$OTHER" -a ! -e ${outside}/file.txt`),
    ),
    'b.task.yaml': task('b', 'echo yes', named('echo "token=$REGISTRY_TOKEN" > ~/.npmrc')),
  });
  const variables = { ...env, REGISTRY_TOKEN: 'f00d-cafe-0123456789', OTHER: 'x' };
  const { runDir, stderr } = await benchJson(['run', '--trials', '1'], { cwd, env: variables });
  expect(resultOf(runDir, 'a').outcome).toBe('passed');
  expect(stderr).toContain('prepare left the value of REGISTRY_TOKEN in home/.npmrc');
});

test('a killed build leaves nothing half made, and the cache is listed and cleared', async () => {
  const source = await registry();
  source.holds = true;
  const workspaces = project();
  const prepare = { run: sh(`echo x >> begun && ${source.fetch} > package`) };
  const { cwd, env } = user({
    'a.task.yaml': task('a', 'test "$(cat begun package)" = "x\npackage" && echo yes', { prepare }),
  });
  const run = () => startBench(['run', '--trials', '1', '--workspaces-dir', workspaces], { cwd, env });
  const cache = async (...args) => (await benchJson(['cache', ...args], { cwd, env })).summary;

  const killed = run();
  await vi.waitUntil(() => source.requests === 1, { timeout: 60_000 });
  killed.kill('SIGKILL');
  await killed;
  expect(await cache()).toEqual({ prepared: [] });

  source.holds = false;
  expect((await run()).exitCode).toBe(0);
  expect(readdirSync(workspaces)).toEqual([]);
  const { prepared } = await cache('list');
  expect(prepared).toMatchObject([{ task: 'a', run: prepare.run, bytes: 9 }]);
  expect((await bench(['cache'], { cwd, env })).stdout).toMatch(/^a +1 MiB .* sh -c echo x/m);
  expect(await cache('clear')).toEqual({ prepared: [], removed: prepared });
  expect(existsSync(prepared[0].dir)).toBe(false);

  // The process of this command stays, as that of a long run does.
  await bench(['run', '--trials', '1'], { cwd, env });
  expect((await bench(['cache', 'clear'], { cwd, env })).stdout).toContain(
    'Kept what a running bench is using: 1 prepared',
  );
});

test('a shared result is built at the oldest commit, and none from a later one is used', async () => {
  const source = await registry();
  const { repo, asked, later } = repository({ lock: 'one' });
  const rows = { later, asked, first: git(repo, 'rev-parse', 'asked~') };
  const prepare = { run: sh(`${source.fetch} && mkdir built && cp *.txt built`), cache_key: ['lock'] };
  const { json } = user({
    'bench.yaml': { defaults: { prepare, workspace: { git: { repo } } } },
    'rows.jsonl': Object.entries(rows)
      .map(([id, commit]) => JSON.stringify({ id, commit }))
      .join('\n'),
    'task.yaml': task('at', 'echo yes $(git status --short) $(ls built) $(cat built/a.txt)', {
      dataset: 'rows.jsonl',
      workspace: { git: { ref: '{{row.commit}}' } },
    }),
  });
  const answers = async (...ids) => {
    const { runDir } = await json('run', '--trials', '1', ...ids.flatMap((id) => ['--task', `at-${id}`]));
    return ids.map((id) => resultOf(runDir, `at-${id}`).answer.trim());
  };
  const [atAsked, atFirst] = ['yes a.txt first.txt gone.txt one', 'yes a.txt first.txt gone.txt zero'];
  expect(await answers('later', 'asked')).toEqual([atAsked, atAsked]);
  expect(source.requests).toBe(1);
  expect(await answers('first')).toEqual([atFirst]);
  expect(source.requests).toBe(2);
});

test('a result is not shared where it would replace a file that the tasks do not have in common', async () => {
  const prepare = { run: sh('echo built >> notes'), cache_key: [] };
  const own = (id) => task(id, 'echo yes $(cat notes)', { prepare, workspace: { files: { notes: `${id} ` } } });
  const { runDir } = await user({ 'a.task.yaml': own('a'), 'b.task.yaml': own('b') }).json('run', '--trials', '1');
  expect(['a', 'b'].map((id) => resultOf(runDir, id).answer.trim())).toEqual(['yes a built', 'yes b built']);
});

test('a grader has its own copy of the prepared HOME, at the path that prepare had', async () => {
  const { repo } = repository();
  const { json } = user({
    'a.task.yaml': task('a', 'echo spoiled > ~/where', {
      workspace: { git: { repo, worktree: true } },
      prepare: { run: sh('echo ~ > ~/where') },
      evaluation: grader('test "$(cat ~/where)" = ~ && git log -1'),
    }),
  });
  const { runDir } = await json('run', '--trials', '1');
  expect(resultOf(runDir, 'a').outcome, readFileSync(join(runDir, 'trials/a/default/1/report.md'), 'utf8')).toBe(
    'passed',
  );
});

test("bench follows no link of prepare's when it writes a harness's files", async () => {
  const outside = project();
  const { json } = user({
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy up.',
    'a.task.yaml': task('a', '', {
      prepare: { run: sh(`ln -s ${outside} ~/.codex && ln -s ${outside} ~/.bench`) },
      agent: { harness: 'codex', plugins: ['skills'], system_prompt: 'Be brief.' },
      mock: [{ say: 'yes' }],
    }),
  });
  const { exitCode, stderr } = await json('run', '--trials', '1', '--mock-llm');
  expect([exitCode, readdirSync(outside)], stderr).toEqual([0, []]);
});

test('a cache key that names nothing, and a command that is not allowed, are refused in the plan', async () => {
  const prepare = { run: ['npm', 'ci'], cache_key: ['lock', 'lok', '../lock', '*.lock'] };
  const { stderr, exitCode } = await user({
    'bench.yaml': { command_allowlist: ['sh'] },
    'a.task.yaml': task('a', 'true', { prepare, workspace: { files: { lock: '' } } }),
  }).text('plan');
  expect(exitCode).toBe(3);
  expect(stderr.match(/"[^"]+" is not in\w* \w+/g).sort()).toEqual([
    '"../lock" is not inside the',
    '"lok" is not in the',
    '"npm" is not in command_allowlist',
  ]);
});
