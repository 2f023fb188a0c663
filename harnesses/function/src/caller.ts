// The program that a trial launches. It imports no library, so that it starts as fast as Node does.
import { text } from 'node:stream/consumers';
import { type Call, type Report, reportPrefix } from './protocol.js';
import { loadTarget, TargetError } from './target.js';

const MAX_ANSWER_MIB = 2;
const TEMPORARY_FAILURE = 75;

// Removes our arguments from argv, in case the user's module parses it.
const [file = ''] = process.argv.splice(2);
const call: Call = JSON.parse(await text(process.stdin));
// Saved before the user's module loads, in case it replaces them.
const [out, err] = [process.stdout.write.bind(process.stdout), process.stderr.write.bind(process.stderr)];

/** Exits once the output is written, whatever timers and sockets the function left open. */
function exit(code: number): void {
  out('', () => err('', () => process.exit(code)));
}

function report(what: Report): void {
  out(`\n${reportPrefix(call.context.trial)}${JSON.stringify(what)}\n`);
}

function crash(code: number, ...said: unknown[]): void {
  console.error(...said);
  exit(code);
}

function finish(value: unknown): void {
  let answer: string;
  try {
    answer = typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '');
  } catch (error) {
    crash(1, `the function returned a value that JSON cannot hold: ${error}`);
    return;
  }
  if (Buffer.byteLength(answer) > MAX_ANSWER_MIB * 2 ** 20) {
    crash(1, `the function returned more than ${MAX_ANSWER_MIB} MiB: write so much to a file in the workspace`);
    return;
  }
  report({ answer });
  exit(0);
}

// Keeps Node alive, so that a promise that never settles ends as a timeout and not as a clean exit.
setInterval(() => {}, 2 ** 30);

let loaded = false;
try {
  const agent = await loadTarget(file, call);
  loaded = true;
  report({ begun: true });
  finish(await agent(call.input, call.context));
} catch (error) {
  if (loaded && !(error instanceof TargetError)) {
    const isTemporary = error instanceof Error && error.message.startsWith('EX_TEMPFAIL');
    crash(isTemporary ? TEMPORARY_FAILURE : 1, 'the function threw', error);
  } else {
    if (!(error instanceof TargetError)) console.error(error);
    report({
      fault: error instanceof TargetError ? `cannot call ${file}: ${error.message}` : `cannot load ${file}: ${error}`,
    });
    exit(0);
  }
}
