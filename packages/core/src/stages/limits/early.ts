import { evaluatorOf, type Registry } from '../../plan/registry/registry.js';
import type { ResolvedEvaluation, ResolvedTask } from '../../plan/settings/resolved.js';
import type { Watcher } from '../../spec/spi/evaluator.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import { meetsThreshold, passes } from '../grade/score.js';

/**
 * Returns a function that says, after each event, whether the outcome is settled whatever the undecided evaluators
 * find. It never grades: a trial that it stops is graded like any other.
 */
export function earlyDecision(task: ResolvedTask, registry: Registry): (event: RecordedEvent) => boolean {
  const verdicts = new Map<ResolvedEvaluation, boolean>();
  const watchers = new Map<ResolvedEvaluation, Watcher>();
  for (const entry of task.evaluation) {
    const watcher = evaluatorOf(registry, entry).watch?.(entry.params);
    if (watcher) watchers.set(entry, watcher);
  }
  const passesIfRest = (rest: boolean): boolean =>
    passes(
      task.evaluation.map((entry) => {
        const passed = verdicts.get(entry) ?? rest;
        const score = Number(passed);
        return { ...entry, passed: meetsThreshold({ passed, score }, entry.threshold), score };
      }),
      task.pass_score,
    );

  return (event) => {
    const known = verdicts.size;
    for (const [entry, watcher] of watchers) {
      try {
        const verdict = watcher(event);
        if (verdict === undefined) continue;
        verdicts.set(entry, verdict);
      } catch {
        // A watcher that breaks decides nothing, and the agent works on.
      }
      watchers.delete(entry);
    }
    return verdicts.size > known && passesIfRest(true) === passesIfRest(false);
  };
}
