// The program that a trial launches. It sends one job, and withdraws it when it is stopped.
import { readFileSync } from 'node:fs';
import { connect } from './connect.js';
import { exchange, type Reply } from './exchange.js';
import { type Line, requestSchema } from './protocol.js';

const MAX_ANSWER_MIB = 2;
const TEMPORARY_FAILURE = 75;

const request = requestSchema.parse(JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')));

const stop = new AbortController();
// Input closes and output breaks when bench is killed, and the job must be withdrawn then too.
for (const event of ['data', 'end']) process.stdin.on(event, () => stop.abort());
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop.abort());
process.stdout.on('error', () => stop.abort());

function print(line: Line): void {
  process.stdout.write(`${JSON.stringify(line)}\n`);
}

function crash(message: string, exitCode = 1): void {
  console.error(message);
  process.exitCode = exitCode;
}

function finish(reply: Reply): void {
  if ('thrown' in reply) {
    crash(`the worker threw: ${reply.thrown}`, reply.thrown.startsWith('EX_TEMPFAIL') ? TEMPORARY_FAILURE : 1);
    return;
  }
  const { value } = reply;
  const answer = typeof value === 'string' ? value : (JSON.stringify(value ?? undefined, null, 2) ?? '');
  if (Buffer.byteLength(answer) <= MAX_ANSWER_MIB * 2 ** 20) print({ type: 'reply', answer });
  else crash(`the worker's reply is larger than ${MAX_ANSWER_MIB} MiB: write so much to a file in the workspace`);
}

try {
  const reply = await exchange(await connect(request.options), request, stop.signal, print);
  if (reply) finish(reply);
} catch (error) {
  print({ type: 'fault', message: error instanceof Error ? error.message : String(error) });
}
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
