import { changesBetween, type SharedChange, sharedChanges } from '../changes.js';
import { type Comparison, compare, pairsOf } from '../comparison.js';
import type { ComparisonSide, TaskFacts } from '../sides.js';
import { type CostChange, costChange, shareTrials } from './cost.js';
import { type TheseTasks, theseTasks } from './these-tasks.js';

/** A comparison, which asks about further tasks, with the answers about the tasks that were run. */
export interface GatedComparison extends Comparison {
  these_tasks: TheseTasks;
  cost: CostChange;
  /** Of the model, the harness and the arm's settings, between two runs. Those of a task are among `tasks`. */
  changes: SharedChange[];
  /** Tasks that A graded, and that B planned and did not. */
  unmeasured_tasks: string[];
  /** Tasks in which both sides hold the same trials, through `--reuse`. */
  same_trial_tasks: string[];
}

export interface GateOptions {
  /** How many comparisons share the risk of a false alarm. */
  among?: number;
  /** As a share, such as 0.2. */
  maxCostIncrease?: number;
}

export function gate(
  a: ComparisonSide,
  b: ComparisonSide,
  { among, maxCostIncrease }: GateOptions = {},
): GatedComparison {
  const comparison = compare(a, b, among);
  const shared = comparison.tasks.flatMap(({ id }): { id: string; facts: [TaskFacts, TaskFacts] }[] => {
    const [was, is] = [a, b].map(({ facts, arm }) => facts?.get(`${id}/${arm}`));
    return was && is ? [{ id, facts: [was, is] }] : [];
  });
  const same = new Set(shared.flatMap(({ id, facts }) => (shareTrials(facts) ? id : [])));
  const pairs = pairsOf(a, b);
  const printOf = ({ fingerprints, arm }: ComparisonSide, id: string) => ({
    fingerprint: fingerprints?.[`${id}/${arm}`],
  });
  const changed = (a.summary.run_id === b.summary.run_id ? [] : shared).map(({ id, facts: [was, is] }) => ({
    id,
    changes: changesBetween({ ...was, ...printOf(a, id) }, { ...is, ...printOf(b, id) }).filter(
      ({ what }) => what !== 'task',
    ),
  }));
  return {
    ...comparison,
    these_tasks: theseTasks(
      comparison,
      pairs.filter(([{ id }]) => !same.has(id)),
    ),
    cost: costChange(
      shared.map(({ facts }) => facts),
      maxCostIncrease ?? null,
      (1 - comparison.confidence) / 2,
    ),
    changes: sharedChanges(changed),
    unmeasured_tasks: pairs.flatMap(([was, is]) => (was.graded > 0 && is.graded === 0 ? was.id : [])),
    same_trial_tasks: [...same],
  };
}

/** `unknown`: something that was not measured could make it fail. */
export type GateResult = 'passed' | 'failed' | 'unknown';

export function passRateResult({ these_tasks, unmeasured_tasks }: GatedComparison): GateResult {
  if (these_tasks.verdict === 'worse') return 'failed';
  return these_tasks.could_be_worse || unmeasured_tasks.length > 0 ? 'unknown' : 'passed';
}

export function costResult({ cost: { verdict } }: GatedComparison): GateResult {
  return verdict === 'over' ? 'failed' : verdict === 'unknown' ? 'unknown' : 'passed';
}
