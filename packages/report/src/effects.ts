// What each factor of a matrix does to the pass rate.
import type { Matrix } from '@bench/core/records';
import { type Decision, decide, type Stopping } from './decision.js';
import { gradedShare, possibleDifference, type TaskTrials } from './statistics/missing.js';
import { average, sum } from './statistics/pass-rate.js';
import { confidenceAmong } from './statistics/quantiles.js';

/** A factor with more values than this has each set against its first alone. */
const LEVELS_IN_ALL_PAIRS = 6;

/** What changing one factor from the value `a` to the value `b` does, with the others held the same. */
export interface Effect extends Decision {
  /** The setting's key, or `arm`. */
  factor: string;
  a: string;
  b: string;
  /** The pairs of arms that differ in this alone, `a` first. */
  pairs: [string, string][];
  /** How many tasks are graded in both arms of some pair. */
  tasks: number;
  /** The pass rates over those pairs and tasks. */
  a_rate: number | null;
  b_rate: number | null;
}

/** Every arm has the same tasks, in the same order. */
interface Arm {
  id: string;
  total_trials: number;
  tasks: readonly TaskTrials[];
}

type Pair<Side> = [Side, Side];

export function effectsOf(matrix: Matrix | undefined, arms: readonly Arm[], stopping: Stopping = null): Effect[] {
  if (!matrix) return [];
  const cells = arms.map((arm) => ({ arm, cell: matrix.cells[arm.id] ?? [] }));
  const byCell = new Map(cells.map(({ arm, cell }) => [JSON.stringify(cell), arm]));
  const contrasts = matrix.factors.flatMap(({ key, levels }, index) => {
    const run = levels.filter((level) => cells.some(({ cell }) => cell[index] === level));
    return levelPairs(run).map(([a, b]) => {
      const pairs = cells.flatMap(({ arm, cell }): Pair<Arm>[] => {
        const other = cell[index] === a && byCell.get(JSON.stringify(cell.with(index, b)));
        return other ? [[arm, other]] : [];
      });
      return { factor: key, a, b, pairs };
    });
  });
  const confidence = confidenceAmong(contrasts.filter(({ pairs }) => pairs.length > 0).length);
  return contrasts.map(({ pairs, ...contrast }) => ({ ...contrast, ...measure(pairs, confidence, stopping) }));
}

function levelPairs(levels: readonly string[]): Pair<string>[] {
  const baselines = levels.length > LEVELS_IN_ALL_PAIRS ? levels.slice(0, 1) : levels;
  return baselines.flatMap((a, index) => levels.slice(index + 1).map((b): Pair<string> => [a, b]));
}

/** Each task gives one difference, its mean over the pairs, since a task's results under several arms go together. */
function measure(
  pairs: readonly Pair<Arm>[],
  confidence: number,
  stopping: Stopping,
): Omit<Effect, 'factor' | 'a' | 'b'> {
  const byTask = (pairs[0]?.[0].tasks ?? []).map((_, index) =>
    pairs.flatMap(([{ tasks: ofA }, { tasks: ofB }]): Pair<TaskTrials>[] => {
      const [a, b] = [ofA[index], ofB[index]];
      return a && b ? [[a, b]] : [];
    }),
  );
  const rates = byTask.flatMap((own) => meanOf(own.flatMap(observedRates)));
  const possible = byTask.flatMap((own) => meanOf(own.flatMap(possibleDifference)));
  const isRanked = (arms: Arm[]): boolean =>
    gradedShare(
      arms.flatMap(({ tasks }) => tasks),
      sum(arms.map(({ total_trials }) => total_trials)),
    ).ranked;
  const ranked = isRanked(pairs.map(([a]) => a)) && isRanked(pairs.map(([, b]) => b));
  const [a_rate = null, b_rate = null] = meanOf(rates).flat();
  return {
    pairs: pairs.map(([a, b]) => [a.id, b.id]),
    tasks: rates.length,
    a_rate,
    b_rate,
    ...decide({ observed: rates.map(([a, b]) => b - a), possible }, ranked, confidence, stopping),
  };
}

function observedRates([a, b]: Pair<TaskTrials>): Pair<number>[] {
  return a.graded > 0 && b.graded > 0 ? [[a.counts.passed / a.graded, b.counts.passed / b.graded]] : [];
}

/** None for an empty list. */
function meanOf(pairs: readonly Pair<number>[]): Pair<number>[] {
  const mean = (side: 0 | 1): number => average(pairs.map((pair) => pair[side]));
  return pairs.length > 0 ? [[mean(0), mean(1)]] : [];
}
