import { join } from 'node:path';
import { openLog } from '../../records/store/log.js';
import type { AgentEvent } from '../../spec/spi/events.js';
import type { Launch } from '../../spec/spi/harness.js';
import { collectGarbageAfter, isTooDense } from '../../system/data/memory.js';
import type { Exit, Tracer, TrialProcess } from '../../system/processes/process.js';
import type { User } from '../../system/processes/user.js';
import { MAX_ANSWER_BYTES, MAX_EVENTS, MAX_OPEN_CALL_BYTES, MAX_OUTPUT_BYTES, MIB } from '../../system/text/bounds.js';
import { splitLines } from '../../system/text/lines.js';
import { Tail } from '../../system/text/tail.js';
import type { CommandNetwork, Trial } from '../context/trial.js';
import type { CheckedDecoder } from '../events/decode.js';
import type { Recorder } from '../events/recorder.js';
import type { Deadline } from '../limits/deadline.js';
import type { LimitGuard } from '../limits/guard.js';

const STDERR_KEPT_BYTES = 2000;
export const COOPERATIVE_GRACE_MS = 5000;
/** How long a harness that has reported its end, or a fault, gets to exit by itself. */
const EXIT_GRACE_MS = 10_000;

export interface AgentSpec {
  program: string;
  launch: Launch;
  decoder: CheckedDecoder | undefined;
  /** Asked when the agent has answered. Gives what to write to it next, or undefined if that is all. */
  nextInput?(): Promise<string | undefined>;
  /** What earlier launches of the same agent have used of the bounds on its output. */
  output: { bytes: number; events: number };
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
  const { launch, decoder, recorder, guard, deadline, output } = spec;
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
  let asking: Promise<void> | undefined;
  let defect: unknown;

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
    output.bytes += chunk.length;
    if (output.bytes > MAX_OUTPUT_BYTES) cutOff(`printed more than ${MAX_OUTPUT_BYTES / MIB} MiB`);
    if (!overflow) take(chunk);
  };
  const onExpiry = (): void => interrupt(over ? 'lingered' : 'timeout');
  const awaitExit = (): void => {
    if (!over) timers.push(setTimeout(interrupt, EXIT_GRACE_MS, 'lingered'));
    over = true;
  };
  const finish = (): void => {
    agent?.stdin.end();
    awaitExit();
  };
  const goOn = async (nextInput: NonNullable<AgentSpec['nextInput']>): Promise<void> => {
    deadline.stop();
    // A full disk, or an adapter that throws, is reported when the agent has gone.
    const input = await nextInput().catch((error: unknown): undefined => {
      defect = error;
    });
    asking = undefined;
    if (exited) return;
    deadline.start(onExpiry);
    if (input === undefined || interruption) finish();
    else agent?.stdin.write(trial.sandbox.inside(input));
  };
  const accept = (event: AgentEvent, line = ''): void => {
    if (++output.events > MAX_EVENTS) cutOff(`reported more than ${MAX_EVENTS} events`);
    if (overflow) return;
    recorder.accept(event, line);
    if (recorder.openCallBytes > MAX_OPEN_CALL_BYTES) {
      cutOff(`left more than ${MAX_OPEN_CALL_BYTES / MIB} MiB of tool calls unfinished`);
    }
    if (event.type === 'send') agent?.stdin.write(event.stdin);
    if (event.type === 'fault') awaitExit();
    if (event.type !== 'end') return;
    if (spec.nextInput && !over && !interruption && !exited) asking ??= goOn(spec.nextInput);
    else finish();
  };
  const lines = splitLines((line, whole) => {
    if (overflow) return;
    for (const event of decoder?.line(whole && !isTooDense(line) ? line : undefined) ?? []) accept(event, line);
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
    deadline.start(onExpiry);
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();

    const exit = await agent.finished;
    exited = true;
    await asking;
    if (defect) throw defect;
    rawOut.end();
    rawErr.end();
    lines.end();
    const last: AgentEvent[] = decoder?.end() ?? [{ type: 'text', text: plainAnswer.text() }];
    for (const event of last) accept(event);
    return { ...exit, interruption, limit: guard.reached, overflow, stderrTail: stderrTail.text().trim() };
  } finally {
    exited = true;
    signal.removeEventListener('abort', cancel);
    deadline.stop();
    await asking;
    timers.forEach(clearTimeout);
    stdout.close();
    stderr.close();
  }
}
