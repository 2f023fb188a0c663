// The program that a trial launches. It starts the agent that its arguments name, and holds one session with it.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { echoLines } from './output.js';

const EXIT_WAIT_MS = 1000;

const [program = '', ...args] = process.argv.slice(2);
const agent = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
const exited = new Promise<number>((resolve) => {
  agent.on('exit', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  agent.on('error', (error) => {
    console.error(`${program} could not be started: ${error.message}`);
    resolve(1);
  });
});
const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const output = Readable.toWeb(agent.stdout).pipeThrough(echoLines());
const toAgent = Writable.toWeb(agent.stdin);

// The SDK loads while the agent starts.
const { holdSession } = await import('./session.js');
// A process that the agent left behind may keep its output open.
const gone = exited.then(() => sleep(EXIT_WAIT_MS, 'lost' as const));
const ending = await Promise.race([holdSession(input, toAgent, output), gone]);

agent.stdin.end();
const code = await Promise.race([exited, sleep(EXIT_WAIT_MS, undefined)]);
if (ending === 'lost') {
  console.error(`${program} ${code === undefined ? 'closed the connection' : 'exited'} before its session was over`);
  process.exitCode = code || 1;
}
// bench ends whatever is still running.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
