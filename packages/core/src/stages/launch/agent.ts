import { join } from 'node:path';
import { openLog } from '../../records/store/log.js';
import type { AgentEvent, Decoder } from '../../spec/spi/events.js';
import type { Launch } from '../../spec/spi/harness.js';
import { collectGarbageAfter, isTooDense } from '../../system/data/memory.js';
import type { Exit, Tracer, TrialProcess } from '../../system/processes/process.js';
import type { User } from '../../system/processes/user.js';
import {
  MAX_ANSWER_BYTES,
  MAX_EVENTS,
  MAX_OPEN_CALL_BYTES,
  MAX_OUTPUT_BYTES,
  MAX_TOOL_NAME_LENGTH,
  MIB,
} from '../../system/text/bounds.js';
import { splitLines } from '../../system/text/lines.js';
import { Tail } from '../../system/text/tail.js';
import type { CommandNetwork, Trial } from '../context/trial.js';
import type { Recorder } from '../events/recorder.js';
import type { Deadline } from '../limits/deadline.js';
import type { LimitGuard } from '../limits/guard.js';

const STDERR_KEPT_BYTES = 2000;
export const COOPERATIVE_GRACE_MS = 5000;
/** How long a harness that has reported its end, or a fault, gets to exit by itself. */
const EXIT_GRACE_MS = 10_000;

interface AgentSpec {
  program: string;
  launch: Launch;
  decoder: Decoder | undefined;
  env: Record<string, string>;
  user: User | undefined;
  recorder: Recorder;
  guard: LimitGuard;
  deadline: Deadline;
  exits: CommandNetwork['exits'];
  tracer?: Tracer;
}

/** Why bench ended the agent. `lingered`: it had finished or broken, and did not exit. */
type Interruption = 'timeout' | 'cancelled' | 'limit' | 'lingered';

export interface AgentExit extends Exit {
  interruption: Interruption | undefined;
  limit: LimitGuard['reached'];
  /** Which limit on its output the agent exceeded. */
  overflow: string | undefined;
  stderrTail: string;
}

/** Runs the agent to its end. Each chunk of output is on disk before it is decoded. */
export async function runAgent(trial: Trial, spec: AgentSpec): Promise<AgentExit> {
  const { launch, decoder, recorder, guard } = spec;
  const { signal, redactor } = trial;
  // `beginRecord` created both files. Append, since ext4 flushes a truncated file to disk when it is closed.
  const stdout = openLog(join(trial.dir, 'stdout.log'), 'a');
  const stderr = openLog(join(trial.dir, 'stderr.log'), 'a');
  const stderrTail = new Tail(STDERR_KEPT_BYTES);
  const rawOut = redactor.stream(stdout.write);
  const rawErr = redactor.stream((chunk) => {
    stderr.write(chunk);
    stderrTail.push(chunk);
  });
  const plainAnswer = new Tail(MAX_ANSWER_BYTES);
  const timers: NodeJS.Timeout[] = [];
  let agent: TrialProcess | undefined;
  let interruption: Interruption | undefined;
  let overflow: string | undefined;
  let over = false;
  let exited = false;
  let printed = 0;
  let events = 0;

  const interrupt = (reason: Interruption): void => {
    if (interruption) return;
    interruption = reason;
    recorder.stopping();
    if (!agent || exited) return;
    if (launch.stop && 'stdin' in launch.stop) agent.stdin.write(launch.stop.stdin);
    else if (launch.stop) agent.signal(launch.stop.signal);
    timers.push(setTimeout(agent.terminate, launch.stop ? COOPERATIVE_GRACE_MS : 0));
  };
  const cancel = (): void => interrupt('cancelled');
  guard.onReached = () => interrupt('limit');
  // Nothing more is read after this, so there is no point in asking the agent to stop.
  const cutOff = (why: string): void => {
    overflow ??= why;
    agent?.terminate();
  };
  const bounded = (take: (chunk: Buffer) => void) => (chunk: Buffer) => {
    printed += chunk.length;
    if (printed > MAX_OUTPUT_BYTES) cutOff(`printed more than ${MAX_OUTPUT_BYTES / MIB} MiB`);
    if (!overflow) take(chunk);
  };
  const accept = (event: AgentEvent, line = ''): void => {
    if (++events > MAX_EVENTS) cutOff(`reported more than ${MAX_EVENTS} events`);
    if (overflow) return;
    recorder.accept(event, line);
    if (recorder.openCallBytes > MAX_OPEN_CALL_BYTES) {
      cutOff(`left more than ${MAX_OPEN_CALL_BYTES / MIB} MiB of tool calls unfinished`);
    }
    if (event.type === 'send') agent?.stdin.write(event.stdin);
    if (event.type === 'end') agent?.stdin.end();
    if (over || (event.type !== 'end' && event.type !== 'fault')) return;
    over = true;
    timers.push(setTimeout(interrupt, EXIT_GRACE_MS, 'lingered'));
  };
  const lines = splitLines((line, whole) => {
    if (overflow) return;
    for (const event of decode(whole && !isTooDense(line) ? decoder : undefined, line)) accept(event, line);
    collectGarbageAfter(line);
  });

  try {
    agent = await trial.sandbox.start({
      command: spec.program,
      args: launch.args,
      cwd: trial.folders.workspace,
      env: { ...spec.env, ...launch.env },
      user: spec.user,
      exits: spec.exits,
      tracer: spec.tracer,
      onStdout: bounded((chunk) => {
        rawOut.push(chunk);
        (decoder ? lines : plainAnswer).push(chunk);
      }),
      onStderr: bounded(rawErr.push),
    });
    agent.stdin[launch.holdStdin ? 'write' : 'end'](trial.sandbox.inside(launch.stdin));
    spec.deadline.start(() => interrupt(over ? 'lingered' : 'timeout'));
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();

    const exit = await agent.finished;
    exited = true;
    rawOut.end();
    rawErr.end();
    lines.end();
    const last: AgentEvent[] = decoder ? (decoder.end?.() ?? []) : [{ type: 'text', text: plainAnswer.text() }];
    for (const event of last) accept(event);
    return { ...exit, interruption, limit: guard.reached, overflow, stderrTail: stderrTail.text().trim() };
  } finally {
    exited = true;
    signal.removeEventListener('abort', cancel);
    spec.deadline.clear();
    timers.forEach(clearTimeout);
    stdout.close();
    stderr.close();
  }
}

function decode(decoder: Decoder | undefined, line: string): AgentEvent[] {
  try {
    const events = decoder?.line(line) ?? [{ type: 'unknown' }];
    return events.map((event) =>
      event.type === 'tool_start' && event.name.length > MAX_TOOL_NAME_LENGTH
        ? { ...event, name: Buffer.from(event.name).toString('utf8', 0, MAX_TOOL_NAME_LENGTH) }
        : event,
    );
  } catch {
    return [{ type: 'unknown' }];
  }
}
