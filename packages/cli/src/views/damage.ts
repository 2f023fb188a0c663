import type { DamagedTrial } from '@bench/core/records';
import { oneLine, shortPath } from '../terminal/format.js';
import { warn } from '../terminal/output.js';

export function damageNotice({ file, problem }: DamagedTrial): string {
  return `Counted as a missing trial: ${oneLine(problem.replace(file, () => shortPath(file)))}`;
}

export function warnOfDamage(trials: Iterable<DamagedTrial>): void {
  for (const trial of trials) warn(damageNotice(trial));
}
