import type { Summary } from '@bench/report';
import type { GateResult } from '@bench/report/gate';

/** The highest that applies is used. A security violation, 3, comes from the error that reports it. */
export const EXIT = { ok: 0, taskFailed: 1, broken: 2, interrupted: 130 } as const;

export function exitCodeOf({ interrupted, arms }: Summary): number {
  if (interrupted) return EXIT.interrupted;
  if (arms.some(({ counts, not_run }) => counts.error + counts.cancelled + not_run > 0)) return EXIT.broken;
  const verdicts = arms.flatMap((arm) => arm.tasks.map((task) => task.verdict));
  // A task whose trials are all invalid was not measured.
  if (verdicts.includes(null)) return EXIT.broken;
  return verdicts.includes('failed') ? EXIT.taskFailed : EXIT.ok;
}

/** A regression that is certain comes before a doubt about another. */
export function exitCodeOfGates(results: readonly GateResult[]): number {
  if (results.includes('failed')) return EXIT.taskFailed;
  return results.includes('unknown') ? EXIT.broken : EXIT.ok;
}
