import { join } from 'node:path';
import { splitLines } from '../events/lines.js';
import type { Recorder } from '../events/recorder.js';
import type { User } from '../host/user.js';
import { openLog } from '../records/log.js';
import type { AgentEvent, Decoder } from '../spi/events.js';
import type { Launch } from '../spi/harness.js';
import type { Trial } from '../trial/trial.js';
import type { Exit, TrialProcess } from './process.js';
import { Tail } from './tail.js';

const MAX_ANSWER_BYTES = 8 * 2 ** 20;
const STDERR_KEPT_BYTES = 2000;
export const COOPERATIVE_GRACE_MS = 5000;
/** How long a harness that has reported its end, or a fault, gets to exit by itself. */
const EXIT_GRACE_MS = 10_000;

export interface AgentSpec {
  program: string;
  launch: Launch;
  decoder: Decoder | undefined;
  env: Record<string, string>;
  user: User | undefined;
  recorder: Recorder;
}

/** Why bench ended the agent. `lingered`: it had finished or broken, and did not exit. */
export type Interruption = 'timeout' | 'cancelled' | 'lingered';

export interface AgentExit extends Exit {
  interruption: Interruption | undefined;
  stderrTail: string;
}

/** Runs the agent to its end. Each chunk of output is on disk before it is decoded. */
export async function runAgent(trial: Trial, spec: AgentSpec): Promise<AgentExit> {
  const { launch, decoder, recorder } = spec;
  const { signal } = trial;
  const { redactor } = trial.host;
  const stdout = openLog(join(trial.dir, 'stdout.log'));
  const stderr = openLog(join(trial.dir, 'stderr.log'));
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

  const interrupt = (reason: Interruption): void => {
    if (interruption || !agent) return;
    interruption = reason;
    recorder.stopping();
    if (launch.stop && 'stdin' in launch.stop) agent.stdin.write(launch.stop.stdin);
    else if (launch.stop) agent.signal(launch.stop.signal);
    timers.push(setTimeout(agent.terminate, launch.stop ? COOPERATIVE_GRACE_MS : 0));
  };
  const cancel = (): void => interrupt('cancelled');
  const accept = (event: AgentEvent, line = ''): void => {
    recorder.accept(event, line);
    if (event.type === 'send') agent?.stdin.write(event.stdin);
    if (event.type === 'end') agent?.stdin.end();
    if (event.type === 'end' || event.type === 'fault') timers.push(setTimeout(interrupt, EXIT_GRACE_MS, 'lingered'));
  };
  const lines = splitLines((line, whole) => {
    for (const event of decode(whole ? decoder : undefined, line)) accept(event, line);
  });

  try {
    agent = await trial.enclosure.start({
      command: spec.program,
      args: launch.args,
      cwd: trial.folders.workspace,
      env: { ...spec.env, ...launch.env },
      user: spec.user,
      onStdout(chunk) {
        rawOut.push(chunk);
        (decoder ? lines : plainAnswer).push(chunk);
      },
      onStderr: rawErr.push,
    });
    if (launch.holdStdin) agent.stdin.write(launch.stdin);
    else agent.stdin.end(launch.stdin);
    timers.push(setTimeout(interrupt, trial.task.limits.timeout_seconds * 1000, 'timeout'));
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();

    const exit = await agent.finished;
    rawOut.end();
    rawErr.end();
    lines.end();
    const last: AgentEvent[] = decoder ? (decoder.end?.() ?? []) : [{ type: 'text', text: plainAnswer.text() }];
    for (const event of last) accept(event);
    return { ...exit, interruption, stderrTail: stderrTail.text().trim() };
  } finally {
    signal.removeEventListener('abort', cancel);
    timers.forEach(clearTimeout);
    stdout.close();
    stderr.close();
  }
}

function decode(decoder: Decoder | undefined, line: string): AgentEvent[] {
  try {
    return decoder?.line(line) ?? [{ type: 'unknown' }];
  } catch {
    return [{ type: 'unknown' }];
  }
}
