/**
 * The program that an attached trial launches. `opencode run --attach` will not do: in 1.19.5 it exits before the last
 * step, exits 0 after an error, reports no subagent, and leaves the session running when it is stopped.
 */
import { readFileSync } from 'node:fs';
import { z } from '@bench/core/spi';
import { checkModel, checkWorkspace } from './checks.js';
import { jobSchema } from './job.js';
import { Server } from './server.js';
import { runSession } from './session.js';
import type { Print } from './transcript.js';

const job = jobSchema.parse(JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')));
const server = new Server(job.url, job.workspace, process.env);

const stop = new AbortController();
const requestStop = (): void => stop.abort();
process.stdin.on('data', requestStop).on('end', requestStop);
process.on('SIGTERM', requestStop).on('SIGINT', requestStop);
// When bench has been killed nobody reads, and the session must still be stopped.
process.stdout.on('error', requestStop);

const print: Print = (type, fields) => {
  process.stdout.write(`${JSON.stringify({ type, timestamp: Date.now(), ...fields })}\n`);
};

try {
  print('server', await server.read('/global/health', z.object({ version: z.string() })));
  try {
    await checkWorkspace(server, job);
    await checkModel(server, job);
    await runSession(server, job, stop.signal, print);
  } finally {
    // The server would keep the workspace's watchers and language servers for good. This cannot change the outcome.
    await server.send('/instance/dispose').catch(() => {});
  }
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  print('error', { error: { name: 'AttachError', data: { message } } });
  process.exitCode = 1;
}
process.stdout.write('', () => process.exit());
