import { join } from 'node:path';
import type { RecordedEvent } from '../records/events.js';
import type { Hop } from '../records/result.js';
import type { ResolvedHop } from '../resolve/resolved.js';
import { withAgentOf } from '../trial/lifecycle.js';
import { beginRecord, outcomeOf } from '../trial/record.js';
import { beginFindings, type Findings, runStages, type Stages } from '../trial/stages.js';
import type { Trial } from '../trial/trial.js';

interface HopOrder extends ResolvedHop, Pick<Stages, 'prepare' | 'beforeGrading'> {
  number: number;
  prompt: string;
  onEvent?(event: RecordedEvent): void;
  /** What is to stand as its record, should bench be killed now. */
  onSpending(hop: Hop): void;
}

/** One more agent in the trial's folders, with evidence, a sandbox and an audit of its own. */
export function runHop(first: Trial, order: HopOrder): Promise<Hop> {
  const { number, kind, task, prompt, prepare, beforeGrading } = order;
  const place = { name: `hop-${number}`, dir: join(first.dir, 'healing', String(number)) };
  return withAgentOf(first, task, place, async (trial) => {
    const findings = beginFindings(trial);
    const saveSpending = (): void => {
      const hop = recordOf(trial, order, findings);
      order.onSpending({ ...hop, metrics: { ...hop.metrics, usage_complete: false } });
    };
    beginRecord(trial, prompt);
    saveSpending();
    await runStages(trial, findings, {
      prompt,
      prepare,
      beforeGrading,
      work: kind === 'diagnose' ? 'discarded' : 'repair',
      onEvent(event) {
        order.onEvent?.(event);
        if (event.type === 'usage') saveSpending();
      },
    });
    return recordOf(trial, order, findings);
  });
}

function recordOf({ host, task }: Trial, { number, kind }: HopOrder, findings: Findings): Hop {
  const { tally, grade } = findings;
  const { stop_reason, error } = findings.ending;
  const outcome = outcomeOf(findings);
  return {
    hop: number,
    kind,
    harness: task.agent.harness,
    requested_model: host.redactor.data(task.agent.model ?? null),
    model: tally.model ?? null,
    outcome: kind === 'diagnose' && outcome === 'failed' ? 'diagnosed' : outcome,
    stop_reason,
    error: error && { ...error, message: host.redactor.text(error.message) },
    score: grade?.score ?? null,
    evaluations: grade?.evaluations ?? [],
    snapshot: grade?.snapshot ?? null,
    judging: grade?.judging ?? null,
    answer: tally.answer,
    changes: findings.changes ?? null,
    metrics: tally.metrics(findings.durationMs),
    policy: findings.policy ?? null,
  };
}
