import type { Decoder } from '../../spec/spi/events.js';
import type { Launch } from '../../spec/spi/harness.js';
import type { Tracer } from '../../system/processes/process.js';
import type { Trial } from '../context/trial.js';
import type { Ledger } from '../model/ledger.js';
import { type AgentExit, type AgentSpec, runAgent } from './agent.js';

interface Turns {
  /** The user's next message, once the agent has answered. Undefined when there is none. It never throws. */
  nextMessage(): Promise<string | undefined>;
  adapter: Pick<Decoder, 'followUp' | 'relaunch'>;
  ledger: Ledger;
}

type Spec = Omit<AgentSpec, 'nextInput' | 'output' | 'tracer'> & { tracerFor?(launch: Launch): Tracer };

/** Runs the agent on its prompt and on each further message: in one process, or in one for each as its adapter says. */
export async function runTurns(trial: Trial, spec: Spec, turns?: Turns): Promise<AgentExit> {
  const { recorder, guard } = spec;
  const output = { bytes: 0, events: 0 };
  const run = (launch: Launch, nextInput?: AgentSpec['nextInput']): Promise<AgentExit> =>
    runAgent(trial, { ...spec, launch, nextInput, output, tracer: spec.tracerFor?.(launch) });
  if (!turns) return run(spec.launch);

  const { adapter, ledger } = turns;
  const canGoOn = (): boolean =>
    recorder.sawWork &&
    !(recorder.fault ?? recorder.failure ?? ledger.last.failure ?? ledger.last.error ?? guard.reached) &&
    !trial.signal.aborted;
  const next = async (): Promise<string | undefined> => {
    if (!canGoOn()) return undefined;
    const askedAt = performance.now();
    const message = await turns.nextMessage();
    recorder.waited(performance.now() - askedAt);
    if (message !== undefined) recorder.userSaid(message);
    return message;
  };

  if (adapter.followUp) {
    return run(spec.launch, async () => {
      const message = await next();
      return message === undefined ? undefined : adapter.followUp?.(message);
    });
  }
  if (!adapter.relaunch)
    throw new Error('its contract has follow_ups, and its decoder has neither followUp nor relaunch');
  let exit = await run(spec.launch);
  while (exit.code === 0 && !exit.interruption && !exit.overflow) {
    const message = await next();
    if (message === undefined) break;
    exit = await run({ ...spec.launch, ...adapter.relaunch(message) });
  }
  return exit;
}
