import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { Link, project, ROOT } from '../../../test/support/project.js';
import { SAY_YES } from '../../cli/test/stored-run.js';
import { fleet, followed, scripted } from './fleet.js';

const TASK = { 'a.task.yaml': scripted('a', SAY_YES) };

test('a wrong password, or a server that is not there, is an error before a run is made', async () => {
  const { command, valkey, cwd } = await fleet(TASK, { password: 'the-right-one' });
  const url = `redis://:wrong-one@127.0.0.1:${valkey.port}`;
  const complaints = async () => {
    const ends = await Promise.all([
      command(['run', '--queue', url]).ended,
      bench(['worker', '--queue', url], { cwd }),
    ]);
    expect(ends.map(({ exitCode }) => exitCode)).toEqual([2, 2]);
    return ends.map(({ stderr }) => stderr);
  };
  const start = `error: The queue at redis://127.0.0.1:${valkey.port} cannot be used:`;

  expect(await complaints()).toEqual(Array(2).fill(`${start} the server refused the user or the password.`));
  await valkey.stop();
  expect(await complaints()).toEqual(Array(2).fill(`${start} connect ECONNREFUSED 127.0.0.1:${valkey.port}`));
  expect(existsSync(join(cwd, '.bench'))).toBe(false);
});

test('a run goes over TLS with a password, and a certificate that is not trusted is refused', async () => {
  const dir = project();
  const tls = { cert: join(dir, 'cert.pem'), key: join(dir, 'key.pem') };
  const kind = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=queue'.split(' ');
  await execa('openssl', [
    'req',
    ...kind,
    '-addext',
    'subjectAltName=IP:127.0.0.1',
    '-keyout',
    tls.key,
    '-out',
    tls.cert,
  ]);
  const env = { NODE_EXTRA_CA_CERTS: tls.cert };
  const { run, command, worker, valkey } = await fleet(TASK, { tls, password: 'the-right-one', env });
  await worker('one');
  const [trusted, untrusted, plain] = await Promise.all([
    run('--trials', '1').ended,
    command(['run', '--queue', valkey.url], { NODE_EXTRA_CA_CERTS: '' }).ended,
    command(['run', '--queue', `redis://127.0.0.1:${valkey.port}`]).ended,
  ]);

  expect(trusted.arm.counts.passed).toBe(1);
  expect(untrusted.stderr).toMatch(/self-signed certificate.*NODE_EXTRA_CA_CERTS/);
  expect(plain.stderr).toContain('For a server with TLS, write rediss://.');
});

test('a coordinator and a worker of different versions refuse each other, and the wait has an end', async () => {
  const { run, valkey } = await fleet(TASK);
  const cli = join(ROOT, 'packages/cli');
  const { version } = JSON.parse(readFileSync(join(cli, 'package.json'), 'utf8'));
  const copy = project({ node_modules: new Link(join(cli, 'node_modules')), 'package.json': '{"type": "module"}' });
  cpSync(join(cli, 'dist'), join(copy, 'dist'), { recursive: true });
  for (const file of readdirSync(join(copy, 'dist')).map((name) => join(copy, 'dist', name))) {
    writeFileSync(file, readFileSync(file, 'utf8').replace(`version: "${version}"`, 'version: "99.0.0"'));
  }
  const args = [join(copy, 'dist/main.js'), 'worker', '--queue', valkey.url, '--harness', 'command'];
  const env = { PATH: process.env.PATH, HOME: project(), BENCH_WORKSPACES_DIR: project() };
  const stranger = followed(execa(process.execPath, args, { cwd: project(), env, extendEnv: false, reject: false }));
  await stranger.says('is ready');
  const { arm, stderr, exitCode } = await run('--wait-seconds', '2').ended;

  expect(stderr).toContain(`gets no trials: it runs bench 99.0.0, and this is ${version}.`);
  expect(stderr).toContain('After 2 s, those trials of paid are left unrun.');
  expect([exitCode, arm.not_run]).toEqual([2, 3]);
  expect(stranger.text()).toContain(`is refused: it is of bench ${version}, and this is 99.0.0.`);
});

test("a user who may touch only bench's keys can work, and a full server is a clear error", async () => {
  const { command, worker, client, valkey } = await fleet(TASK);
  const redis = client();
  await redis.acl('SETUSER', 'bench', 'on', '>its-password', '~bench:*', '&bench:*', '+@all', '-@dangerous', '+info');
  const queue = ['--queue', `redis://bench:its-password@127.0.0.1:${valkey.port}/2`];
  await worker('one', { args: ['--harness', 'paid', ...queue] });
  expect((await command(['run', '--trials', '1', ...queue]).ended).exitCode).toBe(0);

  await redis.config('SET', 'maxmemory', '1');
  const { stderr, exitCode } = await command(['run', ...queue]).ended;
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^error: The queue at \S+ refused a command: OOM/m);
});
