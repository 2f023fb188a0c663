import { join } from 'node:path';
import { isMetered, routeOf } from '../../host/model/route.js';
import { redactFragments } from '../../records/secrets/fragments.js';
import { eventLine, openLog } from '../../records/store/log.js';
import { canonicalTool } from '../../spec/contract/tools.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import type { Judging } from '../../spec/stored/tokens.js';
import { auditReads } from '../../stages/audit/audit.js';
import { PathLog } from '../../stages/audit/reads/path-log.js';
import { Places, type RunPlaces } from '../../stages/audit/reads/places.js';
import type { Trial } from '../../stages/context/trial.js';
import { Answer } from '../../stages/events/answer.js';
import { Recorder } from '../../stages/events/recorder.js';
import { Tally } from '../../stages/events/tally.js';
import type { Work } from '../../stages/grade/context.js';
import { CANCELLED, type Ending } from '../../stages/launch/ending.js';
import { type LaunchRun, launchAgent, type WhilePaused } from '../../stages/launch/stage.js';
import { LimitGuard } from '../../stages/limits/guard.js';
import { Meter } from '../../stages/model/meter.js';
import { Receipts } from '../../stages/model/receipts.js';
import { type McpRun, McpServers } from '../../stages/services/mcp.js';
import { type Attempt, endingAfter } from './attempt.js';
/** Money that a trial has just spent. `usd` is null for tokens that have no known price. */
export interface Charge {
  by: 'agent' | 'judge' | 'user';
  usd: number | null;
}

export interface ActListener {
  onEvent?(event: RecordedEvent): void;
  onCharge?(charge: Charge): void;
  /** After each report of usage, gives the attempt as it should be recorded if bench were killed now. */
  onProgress?(soFar: Attempt): void;
}

type AgentRun = LaunchRun & RunPlaces & McpRun;

interface Assignment {
  prompt: string;
  /** The paths of the workspace as the agent is given it. With them, the attempt says what the model received. */
  paths?: Iterable<string>;
  /** In a conversation: the user's next message, once the agent has answered. It never throws. */
  nextMessage?(
    work: Pick<Work, 'answer' | 'unredacted' | 'skills'>,
    whilePaused: WhilePaused,
  ): Promise<string | undefined>;
}

/** The second step: runs the agent on the prompt, stores its events and audits what it read. */
export async function act(
  trial: Trial,
  run: AgentRun,
  { prompt, paths, nextMessage }: Assignment,
  listener: ActListener,
): Promise<Attempt> {
  const { task, dir } = trial;
  const log = openLog(join(dir, 'events.jsonl'), 'a');
  const meter = new Meter(run.pricing, task.agent.model);
  const metered = isMetered(routeOf(task, trial.harness, trial.env, trial.mock));
  const guard = new LimitGuard(task, run.registry, meter, metered);
  const tally = new Tally(trial.contract);
  const [answer, unredactedAnswer] = [new Answer(), new Answer()];
  const pathLog = new PathLog(trial);
  const servers = new McpServers(trial, run);
  let durationMs = 0;

  const attemptWith = (ending: Ending): Attempt => ({
    ending,
    metrics: tally.metrics(meter.spending, durationMs),
    answer: answer.text,
    model: tally.model,
    version: tally.version,
  });
  const recorder = new Recorder(
    (native) => servers.commonName(native) ?? canonicalTool(trial.harness.tools, native),
    trial.redactor,
    guard,
    metered,
    ({ event: told, unredacted }) => {
      const event = unredacted.type === 'usage' ? { ...told, ...meter.priceOf(unredacted) } : told;
      log.write(eventLine(event));
      const before = meter.spending;
      for (const reader of [tally, answer, pathLog]) reader.add(event);
      for (const reader of [meter, unredactedAnswer]) reader.add(unredacted);
      listener.onEvent?.(event);
      if (event.type !== 'usage') return;
      listener.onCharge?.(chargeOf('agent', meter.spending, before.cost_usd ?? 0));
      listener.onProgress?.(attemptWith(CANCELLED));
    },
  );

  try {
    pathLog.noteSkills();
    trial.signal.throwIfAborted();
    const places = new Places(trial, run);
    const receipts = paths && metered ? new Receipts(trial, paths, servers.tools) : undefined;
    const unredacted = (): Work['unredacted'] => ({ answer: unredactedAnswer.text, reveal: recorder.originals.reveal });
    const converse = async (whilePaused: WhilePaused): Promise<string | undefined> => {
      const { skills } = await auditReads(trial, places, pathLog);
      return nextMessage?.({ answer: answer.text, unredacted: unredacted(), skills }, whilePaused);
    };
    const { ending, observation, outage, replay } = await launchAgent(trial, run, {
      prompt,
      recorder,
      guard,
      servers,
      receipts,
      nextMessage: nextMessage && converse,
      seesForbidden: (command) => places.showsForbidden(trial.sandbox.view(command)),
    });
    durationMs = recorder.elapsedMs();
    recorder.finish();
    if (trial.harness.decoder) await redactFragments(join(dir, 'stdout.log'), trial.redactor);
    const policy = await auditReads(trial, places, pathLog, observation);
    return {
      ...attemptWith(ending),
      policy,
      outage,
      replay,
      received: receipts?.record(),
      unredacted: unredacted(),
    };
  } catch (error) {
    return attemptWith(endingAfter(trial, error, 'internal'));
  } finally {
    log.close();
  }
}

/** What was spent beyond `chargedUsd`. */
export function chargeOf(by: Charge['by'], { cost_usd, tokens }: Judging, chargedUsd = 0): Charge {
  if (cost_usd !== null) return { by, usd: cost_usd - chargedUsd };
  return { by, usd: tokens?.total ? null : 0 };
}
