import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Metrics, type RecordedEvent, type ToolCallRecord, wholeEvents } from '@bench/core/records';
import { subagentsByCall, Turns } from '@bench/core/transcript';
import type { Step, Trajectory } from './format.js';
import { finalMetrics } from './metrics.js';
import { stepOf } from './steps.js';

/** One agent's run: a trial's first attempt, or a hop of its healing. */
export interface AgentRun extends Pick<Trajectory, 'session_id' | 'trajectory_id' | 'agent' | 'extra'> {
  /** Its folder of evidence. */
  dir: string;
  metrics: Metrics;
}

export async function trajectoryOf({ dir, metrics, extra, ...identity }: AgentRun): Promise<Trajectory> {
  const conversation = new Turns<RecordedEvent>();
  const faults: RecordedEvent[] = [];
  let isCut = false;
  for await (const event of wholeEvents(dir)) {
    conversation.add(event);
    if (event.type === 'fault' || event.type === 'retry') faults.push(event);
    isCut ||= event.type === 'tool_call' && event.output === undefined;
  }
  const { main, subagents, isRevised } = conversation;
  const head = { schema_version: 'ATIF-v1.7', ...identity } as const;
  const idOf = (subagent: string): string => `${identity.trajectory_id}/${subagent}`;
  const started = subagentsByCall(conversation);
  const startedBy = ({ ordinal }: ToolCallRecord): string | undefined => {
    const subagent = started.get(ordinal);
    return subagent && idOf(subagent);
  };
  const steps: Step[] = [
    { step_id: 1, source: 'user', message: readFileSync(join(dir, 'prompt.md'), 'utf8') },
    ...main.map((turn, index) => stepOf(turn, index + 2, { startedBy })),
  ];
  const embedded = [...subagents].map(
    ([subagent, turns]): Trajectory => ({
      ...head,
      trajectory_id: idOf(subagent),
      agent: { ...identity.agent, model_name: turns[0]?.usage?.model },
      // Claude Code 2.1.358 counts a subagent's output only in its closing totals.
      steps: turns.map((turn, index) => stepOf(turn, index + 1, { provisional: isRevised })),
    }),
  );
  const notes = [
    isCut && "An observation marked truncated holds only the start of the tool's output.",
    metrics.tokens && !metrics.usage_complete && "Some model calls' usage is unknown, so the totals are lower bounds.",
  ].filter(Boolean);
  return {
    ...head,
    steps,
    notes: notes.join(' ') || undefined,
    final_metrics: finalMetrics(metrics, steps.length),
    subagent_trajectories: embedded.length > 0 ? embedded : undefined,
    extra: { ...extra, faults },
  };
}
