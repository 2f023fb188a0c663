// Starts Valkey and the worker, runs the experiment with the given flags, and ends them both.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';

const here = (path) => join(import.meta.dirname, path);

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
await once(probe.close(), 'close');

const env = {
  ...process.env,
  PATH: `${here('../../.tools/bin')}${delimiter}${process.env.PATH}`,
  QUEUE_URL: `redis://127.0.0.1:${port}`,
};

/** Resolves once the service says that it is ready. It is detached so that Ctrl-C lets bench withdraw its jobs first. */
function start(program, args) {
  const service = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => service.kill());
  return new Promise((resolve, reject) => {
    service.stdout.on('data', (chunk) => String(chunk).includes('Ready') && resolve());
    service.on('error', (cause) => reject(new Error(`${program} cannot start: run scripts/setup`, { cause })));
    service.on('exit', (code) => reject(new Error(`${program} exited ${code}`)));
  });
}

let bench;
// A terminal sends Ctrl-C to bench as well, and a second one would hurry it.
process.on('SIGINT', () => bench || process.exit(130));
for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => (bench ? bench.kill() : process.exit(130)));

await start('valkey-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', '']);
await start(process.execPath, [here('src/worker.mjs')]);
const args = ['run', '-e', here('experiment.yaml'), ...process.argv.slice(2)];
bench = spawn(here('../../scripts/bench'), args, { env, stdio: 'inherit' });
const [code] = await once(bench, 'exit');
process.exit(code ?? 130);
