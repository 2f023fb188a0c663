import { sum, type Tally } from './pass-rate.js';

/** The chance that at least one of k trials passes. Null when a task has fewer than k graded trials. */
export function passAtK(tasks: readonly Tally[], k: number): number | null {
  return meanOver(tasks, k, ({ passed, graded }) => 1 - allDrawnFrom(graded - passed, graded, k));
}

/** The chance that all of k trials pass. Null when a task has fewer than k graded trials. */
export function passHatK(tasks: readonly Tally[], k: number): number | null {
  return meanOver(tasks, k, ({ passed, graded }) => allDrawnFrom(passed, graded, k));
}

function meanOver(tasks: readonly Tally[], k: number, chance: (task: Tally) => number): number | null {
  if (tasks.length === 0 || tasks.some(({ graded }) => graded < k)) return null;
  return sum(tasks.map(chance)) / tasks.length;
}

/** C(part, k) / C(whole, k), as a product that cannot overflow. Drawing without replacement makes it unbiased. */
function allDrawnFrom(part: number, whole: number, k: number): number {
  if (part < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (part - drawn) / (whole - drawn);
  return chance;
}
