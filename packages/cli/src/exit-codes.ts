import type { Summary } from '@bench/report';

/** The highest that applies is used. A security violation, 3, comes from the error that reports it. */
export const EXIT = { ok: 0, taskFailed: 1, broken: 2, interrupted: 130 } as const;

export function exitCodeOf({ interrupted, arms }: Summary): number {
  if (interrupted) return EXIT.interrupted;
  if (arms.some(({ counts, not_run }) => counts.error + counts.cancelled + not_run > 0)) return EXIT.broken;
  return arms.some((arm) => arm.tasks.some((task) => task.verdict === 'failed')) ? EXIT.taskFailed : EXIT.ok;
}
