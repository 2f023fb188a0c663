#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program.js';

// The reader may leave (`| head`, a closed terminal), and a run must still end in order.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE' || error.code === 'EIO') return;
    if (stream === process.stdout) process.stderr.write(`error: the output cannot be written: ${error.message}\n`);
    process.once('exit', (code) => {
      process.exitCode = Math.max(code, 2);
    });
  });
}

// A warning may quote an agent's file names, so Node is not to print it itself. Under --no-warnings it has no listener.
if (process.listenerCount('warning') > 0) {
  process.removeAllListeners('warning');
  process.on('warning', async ({ message }) => (await import('./terminal/output.js')).warn(message));
}

// The core collects garbage after an agent's very long lines. V8 is asked only then, since a new flag slows the start.
let collectGarbage: (() => void) | undefined;
Reflect.set(globalThis, 'gc', () => {
  if (!collectGarbage) process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  collectGarbage ??= process.getBuiltinModule('node:vm').runInNewContext('gc');
  collectGarbage?.();
});

try {
  await createProgram().parseAsync();
} catch (error) {
  const answered = error instanceof CommanderError && error.exitCode === 0;
  if (!answered) {
    const { reportFailure } = await import('./failure.js');
    // The flags themselves may be what failed to parse.
    process.exitCode = reportFailure(error, { json: process.argv.includes('--json') });
  }
}
