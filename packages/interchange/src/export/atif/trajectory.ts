import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Metrics, readEvents } from '@bench/core/records';
import type { Step, Trajectory } from './format.js';
import { finalMetrics } from './metrics.js';
import { agentStep, isCut } from './steps.js';
import { conversationOf, startersOf } from './turns.js';

/** One agent's run: a trial's first attempt, or a hop of its healing. */
export interface AgentRun extends Pick<Trajectory, 'session_id' | 'trajectory_id' | 'agent' | 'extra'> {
  /** Its folder of evidence. */
  dir: string;
  metrics: Metrics;
}

export async function trajectoryOf({ dir, metrics, extra, ...identity }: AgentRun): Promise<Trajectory> {
  const conversation = await conversationOf(readEvents(dir));
  const { main, subagents, faults, revised } = conversation;
  const head = { schema_version: 'ATIF-v1.7', ...identity } as const;
  const idOf = (subagent: string): string => `${identity.trajectory_id}/${subagent}`;
  const started = new Map([...startersOf(conversation)].map(([subagent, call]) => [call, idOf(subagent)]));
  const steps: Step[] = [
    { step_id: 1, source: 'user', message: readFileSync(join(dir, 'prompt.md'), 'utf8') },
    ...main.map(
      (turn, index): Step =>
        turn.user === undefined
          ? agentStep(turn, index + 2, { started })
          : { step_id: index + 2, source: 'user', message: turn.user },
    ),
  ];
  const embedded = [...subagents].map(
    ([subagent, turns]): Trajectory => ({
      ...head,
      trajectory_id: idOf(subagent),
      agent: { ...identity.agent, model_name: turns[0]?.usage?.model },
      // Claude Code 2.1.358 counts a subagent's output only in its closing totals.
      steps: turns.map((turn, index) => agentStep(turn, index + 1, { provisional: revised })),
    }),
  );
  const notes = [
    [main, ...subagents.values()].flat().some(({ calls }) => calls.some(isCut)) &&
      "An observation marked truncated holds the start of the tool's output; the trial's stdout.log has the rest.",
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
