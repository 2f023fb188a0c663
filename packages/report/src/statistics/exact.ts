// Exact tests on a fixed set of tasks. If nothing has changed, each way of dealing a task's trials to the two sides is as
// likely as any other, so the chance of a result can be counted.
import { average, sum, type Tally } from './pass-rate.js';

/** The chance of each score. */
type Chances = Map<number, number>;

/** One task: the score that B's trials have, and the scores that they could have had. */
interface Deal {
  score: number;
  chances: Chances;
}

const NEGLIGIBLE = 1e-16;
/** With more of B's trials than this, ties are too rare to matter, and breaking them would take long. */
const MOST_TRIALS_TO_BREAK_TIES = 60;
/** Larger than any sum of the squares that break ties. */
const PASS_WEIGHT = 1e6;
/** Values are rounded to this share of their spread over all tasks, which bounds the work. */
const FINEST_STEP = 0.01;

/**
 * The chance that B would pass this few trials or fewer. Few tasks leave many results tied. Where it depends on those
 * whether the chance is above `level`, a result counts as the worse the more its losses fall on the same tasks.
 */
export function chanceOfDrop(pairs: readonly [Tally, Tally][], level?: number): number {
  const varying = pairs.filter(([a, b]) => a.passed + b.passed > 0 && a.passed + b.passed < a.graded + b.graded);
  const deals = varying.map(([a, b]) => dealOf(outcomesOf(a), outcomesOf(b)));
  const { below, atMost } = lowerTail(deals);
  const dependsOnTies = level !== undefined && below < level && level < atMost;
  if (!dependsOnTies || sum(varying.map(([, b]) => b.graded)) > MOST_TRIALS_TO_BREAK_TIES) return atMost;
  return lowerTail(deals.map(withTiesBroken)).atMost;
}

/** The chance that B's values would add up to this much or more. */
export function chanceOfRise(pairs: readonly [number[], number[]][]): number {
  const shortfalls = pairs.map(([a, b]) => {
    const mean = average([...a, ...b]);
    return [a, b].map((values) => values.map((value) => mean - value));
  });
  const step = FINEST_STEP * Math.sqrt(sum(shortfalls.flat(2).map((value) => value ** 2))) || 1;
  const inSteps = (values: number[] = []): number[] => values.map((value) => Math.round(value / step));
  return lowerTail(shortfalls.map(([a, b]) => dealOf(inSteps(a), inSteps(b)))).atMost;
}

function outcomesOf({ passed, graded }: Tally): number[] {
  return Array.from({ length: graded }, (_, trial) => Number(trial < passed));
}

/** Takes each trial's score, a whole number. */
function dealOf(a: readonly number[], b: readonly number[]): Deal {
  const all = [...a, ...b];
  // By how many trials B has been dealt so far.
  let states: Chances[] = [new Map([[0, 1]])];
  for (const [index, score] of all.entries()) {
    const next = Array.from({ length: Math.min(index + 1, b.length) + 1 }, (): Chances => new Map());
    for (const [dealt, chances] of states.entries()) {
      const toB = (b.length - dealt) / (all.length - index);
      for (const [total, chance] of chances) {
        addChance(next[dealt], total, chance * (1 - toB));
        addChance(next[dealt + 1], total + score, chance * toB);
      }
    }
    states = next;
  }
  return { score: sum(b), chances: states[b.length] ?? new Map() };
}

/** Adds to each score the signed square of its distance from the mean, as a lesser digit. */
function withTiesBroken({ score, chances }: Deal): Deal {
  const mean = sum([...chances].map(([passes, chance]) => passes * chance));
  const finer = (passes: number): number =>
    passes * PASS_WEIGHT + Math.round(4 * (passes - mean) * Math.abs(passes - mean));
  return { score: finer(score), chances: new Map([...chances].map(([passes, chance]) => [finer(passes), chance])) };
}

function lowerTail(deals: readonly Deal[]): { below: number; atMost: number } {
  let totals: Chances = new Map([[0, 1]]);
  for (const { chances } of deals) {
    const next: Chances = new Map();
    for (const [total, before] of totals) {
      for (const [score, chance] of chances) addChance(next, total + score, before * chance);
    }
    totals = next;
  }
  const observed = sum(deals.map(({ score }) => score));
  const below = sum([...totals].map(([total, chance]) => (total < observed ? chance : 0)));
  return { below, atMost: Math.min(below + (totals.get(observed) ?? 0), 1) };
}

function addChance(chances: Chances | undefined, score: number, chance: number): void {
  if (chance > NEGLIGIBLE) chances?.set(score, (chances.get(score) ?? 0) + chance);
}
