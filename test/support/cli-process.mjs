// Runs the built CLI once for each message that it gets, so that the tests load the core and its libraries only once.
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';

const MAIN = new URL('../../packages/cli/dist/main.js', import.meta.url);
register('./cli-hooks.mjs', import.meta.url);
let commands = 0;

process.on('message', ({ args, cwd, env, endMark }) => {
  if (!args) {
    process.emit('save-coverage');
    return process.send('saved');
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, fileURLToPath(MAIN), ...args];

  // The command has ended when a process of its own would exit: once nothing is left to wait for.
  process.channel.unref();
  process.once('beforeExit', () => {
    for (const stream of [process.stdout, process.stderr]) {
      stream.removeAllListeners('error').write(`${endMark}${process.exitCode ?? 0}\n`);
    }
    process.exitCode = undefined;
    process.chdir('/');
    process.channel.ref();
  });
  import(`${MAIN}?command=${++commands}`);
});
