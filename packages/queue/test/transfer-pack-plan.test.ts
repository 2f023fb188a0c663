import { mkdirSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { urlSecrets } from '@bench/core/records';
import { expect, test } from 'vitest';
import { Link, project } from '../../../test/support/project.js';
import { MAX_BLOB_BYTES } from '../src/transfer/limits.js';
import { assertPackable } from '../src/transfer/pack-plan.js';
import { coordinator, shell, task } from './transfer-support.js';

async function refusal(cwd, options) {
  const from = await coordinator(cwd, options);
  return assertPackable(from.tasks, from.context, from.project).then(
    () => 'accepted',
    (error) => error.message.replaceAll(cwd, '.'),
  );
}

async function everythingIn(from) {
  const packedPlan = await from.pack();
  const blobs = await Promise.all([...packedPlan.blobs.keys()].map(packedPlan.read));
  const texts = blobs.map((blob) => (blob[0] === 0x1f ? gunzipSync(blob) : blob).toString());
  return [...texts, ...from.tasks.map((one) => JSON.stringify(packedPlan.packedTaskOf(one)))].join('\n');
}

function sparse(file, bytes) {
  writeFileSync(file, '');
  truncateSync(file, bytes);
}

test("arms and rows share their blobs, and a folder's hash depends on neither its place nor its times", async () => {
  const files = {
    'a/task.yaml': task({ prompt: '{{row.word}}', dataset: 'rows.csv', workspace: { template: 'w' } }),
    'a/rows.csv': 'word\none\ntwo\n',
    'a/w/file': 'text',
    'e.yaml': { id: 'e', tasks: ['a'], arms: [{ id: 'x' }, { id: 'y', limits: { timeout_seconds: 5 } }] },
  };
  const [first, second, changed] = [project(files), project(files), project({ ...files, 'a/w/file': 'test' })];
  utimesSync(join(second, 'a/w/file'), 1, 1);
  const packed = async (cwd) => {
    const from = await coordinator(cwd, { experiment: 'e.yaml' });
    const packedPlan = await from.pack();
    return { hashes: [...packedPlan.blobs.keys()], packedTasks: from.tasks.map(packedPlan.packedTaskOf) };
  };
  const { hashes, packedTasks } = await packed(first);
  expect(hashes).toHaveLength(2);
  expect(new Set(packedTasks.map(({ id }) => id)).size).toBe(4);
  for (const { blobs } of packedTasks) expect(blobs.toSorted()).toEqual(hashes.toSorted());
  expect((await packed(first)).hashes).toEqual(hashes);
  expect((await packed(second)).hashes[0]).toBe(hashes[0]);
  expect((await packed(changed)).hashes[0]).not.toBe(hashes[0]);
});

test('keys, logins, results and history stay, though they lie in a folder that travels', async () => {
  const staying = ['.env', 'sub/.env.local', 'login.json', '.codex/auth.json', '.git/config', '.bench/results/x'];
  staying.push('out/x', 'past/x', 'old/20260101T000000Z-abcdef/run.json');
  const cwd = project({
    ...Object.fromEntries(staying.map((path) => [path, `A=private ${path}`])),
    'bench.yaml': { results_dir: 'out', history: { dir: 'past' } },
    '.env.example': 'A=public',
    'task.yaml': task({ agent: { harness: 'codex', login_file: 'login.json' }, mock: [{ say: 'ok' }] }),
  });
  const sent = await everythingIn(await coordinator(cwd, { mock: true, env: { MY_TOKEN: 'private value' } }));
  expect(sent).toContain('A=public');
  expect(sent.match(/private \S+/g)).toBeNull();
});

test('the coordinator needs no harness, sandbox or key, and hides the password of the queue', async () => {
  const agent = { harness: 'pi', model: 'anthropic/claude-sonnet-4-6' };
  const cwd = project({ 'task.yaml': task({ agent, sandbox: { container: 'absent' }, heal: { enabled: true } }) });
  const url = 'redis://me:pass%2Fword@127.0.0.1:1';
  const from = await coordinator(cwd, { env: { PATH: '/nowhere' }, secrets: urlSecrets('queue', url) });
  expect((await from.pack()).packedTaskOf(from.tasks[0]).harnesses).toEqual(['pi']);
  expect(from.context.redactor.text(`${url} pass/word`)).toBe(
    'redis://me:[redacted:queue]@127.0.0.1:1 [redacted:queue]',
  );
});

const server = { command: ['serve', '{{server_port}}'] };

test.each([
  [
    'a login',
    { 'login.json': '{}', 'a/task.yaml': task({ agent: { harness: 'codex', login_file: '../login.json' } }) },
    {},
    /task\.yaml:\d+: agent\.login_file: is a login, which never travels/,
  ],
  [
    'a template with a .env',
    { 'a/w/.env': 'A=1', 'a/task.yaml': task({ workspace: { template: 'w' } }) },
    {},
    /workspace\.template: \.\/a\/w\/\.env is a file of keys[\s\S]*workspace\.files/,
  ],
  [
    'a command that names the .env',
    { '.env': 'A=1', 'a/task.yaml': task({ agent: shell('. {{task_dir}}/../.env') }) },
    {},
    /agent\.options: \.\/\.env is a file of keys/,
  ],
  [
    'a link to the .env',
    { '.env': 'A=1', 'a/keys': new Link('../.env'), 'a/task.yaml': task({ agent: shell('. {{task_dir}}/keys') }) },
    {},
    /agent\.options: \.\/\.env is a file of keys/,
  ],
  [
    'a skill with an absolute link',
    {
      'skills/s/SKILL.md': 'Skill',
      'skills/s/none': new Link('/nowhere'),
      'a/task.yaml': task({ agent: { harness: 'pi', model: 'a/b', plugins: ['../skills'] } }),
    },
    {},
    /agent\.plugins: the symbolic link \.\/skills\/s\/none -> \/nowhere would lead elsewhere/,
  ],
  ['a server that runs already', { 'task.yaml': task({ server }) }, {}, /server: would be shared/],
  ['a server at one port', { 'task.yaml': task({ server }) }, { server: { start: true, port: 4 } }, /would be shared/],
  ['kept workspaces', { 'task.yaml': task() }, { keepWorkspaces: true }, /--keep-workspaces: would keep/],
  ['a name with a line break', { 'task.yaml': task(), 'a\nb': '' }, {}, /"\.\/a\\nb" cannot travel/],
])('%s is refused', async (_, files, options, message) => {
  expect(await refusal(project(files), options)).toMatch(message);
});

test('the home folder is refused', async () => {
  const cwd = project({ 'task.yaml': task() });
  expect(await refusal(cwd, { env: { HOME: cwd } })).toContain('your whole home folder');
});

test('a value that JSON would change is refused', async () => {
  const from = await coordinator(project({ 'task.yaml': task() }));
  const tasks = [{ ...from.tasks[0], evaluation: [{ name: 'own', params: { pattern: /a/ } }] }];
  await expect(assertPackable(tasks, from.context, from.project)).rejects.toThrow(
    'evaluation.0.params.pattern: is a value',
  );
});

test('a folder or a plan past its limit is refused', async () => {
  const ids = ['a', 'b', 'c', 'd', 'e'];
  const cwd = project(Object.fromEntries(ids.map((id) => [`${id}/task.yaml`, task({ id })])));
  for (const id of ids) sparse(join(cwd, id, 'data'), MAX_BLOB_BYTES - 2 ** 20);
  expect(await refusal(cwd, { paths: ids.slice(1) })).toBe('accepted');
  expect(await refusal(cwd)).toContain('come to 1276 MiB, and 1024 MiB can travel in one run');
  mkdirSync(join(cwd, 'a/node_modules'));
  sparse(join(cwd, 'a/node_modules/big'), MAX_BLOB_BYTES);
  expect(await refusal(cwd)).toContain(
    './a is larger than the 256 MiB that can travel as one; it holds 256 MiB or more in ./a/node_modules',
  );
});
