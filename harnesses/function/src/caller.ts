// The program that a trial launches. It imports no library, so that it starts as fast as Node does.
import { text } from 'node:stream/consumers';
import { type Call, type Outcome, outcomeMark } from './protocol.js';
import { loadTarget, TargetError } from './target.js';

const MAX_ANSWER_MIB = 2;

// The module sees no arguments of ours, in case it parses them.
const [file = ''] = process.argv.splice(2);
const call: Call = JSON.parse(await text(process.stdin));
// Taken first, in case the module replaces them.
const [out, err] = [process.stdout.write.bind(process.stdout), process.stderr.write.bind(process.stderr)];

/** Exits once the output is written, whatever timers and sockets the function left open. */
function exit(code: number): void {
  out('', () => err('', () => process.exit(code)));
}

function report(outcome: Outcome): void {
  out(`\n${outcomeMark(call.context.trial)}${JSON.stringify(outcome)}\n`);
  exit(0);
}

function outcomeOf(value: unknown): Outcome {
  try {
    const answer = typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '');
    if (Buffer.byteLength(answer) <= MAX_ANSWER_MIB * 2 ** 20) return { answer };
    return { fault: `the function returned more than ${MAX_ANSWER_MIB} MiB: write so much to a file in the workspace` };
  } catch (error) {
    return { fault: `the function returned a value that JSON cannot hold: ${error}` };
  }
}

// A promise that never settles is a timeout. Without this, Node would exit as if all were done.
setInterval(() => {}, 2 ** 30);

let loaded = false;
try {
  const agent = await loadTarget(file, call);
  loaded = true;
  report(outcomeOf(await agent(call.input, call.context)));
} catch (error) {
  if (error instanceof TargetError) report({ fault: `cannot call ${file}: ${error.message}` });
  else if (loaded) {
    console.error('the function threw', error);
    exit(1);
  } else {
    console.error(error);
    report({ fault: `cannot load ${file}: ${error}` });
  }
}
