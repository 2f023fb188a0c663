import { dollars } from '@bench/core/figures';
import { contractOf, harnessOf, mergeProblems, type Plan, type ResolvedTask, withHops } from '@bench/core/plan';
import type { TrialResult } from '@bench/core/records';
import { type Problem, resolutionError } from '@bench/core/system';
import type { Charge, RunContext } from '@bench/core/trial';
import { hasPrice } from '@bench/core/trial';
import { pairOf } from './trials.js';

/** @throws HarnessContractError when the cost of some task's trials cannot be measured */
export function checkBudget(plan: Plan, context: RunContext, origin: Pick<Problem, 'layer' | 'file' | 'line'>): void {
  const problems = withHops(plan.tasks).flatMap((task): Problem[] => {
    const reason = whyUnmetered(context, task);
    return reason ? [{ kind: 'contract', key: 'budget_usd', ...origin, ...reason, affects: [pairOf(task)] }] : [];
  });
  if (problems.length > 0) throw resolutionError(mergeProblems(problems));
}

function whyUnmetered(context: RunContext, task: ResolvedTask): Pick<Problem, 'message' | 'fix'> | undefined {
  const { harness, model } = task.agent;
  const adapter = harnessOf(context.registry, task);
  if (!adapter.program(task.agent, task.dir)) return undefined;
  if (!contractOf(adapter, task.agent.options).reports_usage && !adapter.isAlwaysMetered?.(task.agent.options)) {
    return {
      message: `cannot be kept: the ${harness} harness does not report what it spends`,
      fix: 'remove the budget, or use a harness that reports usage',
    };
  }
  if (hasPrice(task, adapter, context.pricing)) return undefined;
  return {
    message: `cannot be kept: ${model ?? `the default model of ${harness}`} has no known price`,
    fix: 'name the model, and give its price under prices in bench.yaml',
  };
}

/** Adds up a run's spending, running trials included, and calls `exhausted` when the run must stop. */
export class Budget {
  constructor(
    private readonly limitUsd: number,
    private spentUsd: number,
    private readonly exhausted: (message: string) => void,
  ) {
    this.add(0);
  }

  add(usd: number): void {
    this.spentUsd = Number((this.spentUsd + usd).toFixed(10));
    if (this.spentUsd < this.limitUsd) return;
    this.exhausted(
      `the budget of $${this.limitUsd} is used up (${dollars(this.spentUsd)} spent). Raise --budget-usd to go on.`,
    );
  }

  unpriced(what: string): void {
    this.exhausted(`the budget cannot be kept, since ${what} no known price. Give it one under prices in bench.yaml.`);
  }
}

/** What one attempt has charged to the budget. */
export class AttemptCharges {
  private chargedUsd = 0;

  constructor(
    private readonly budget: Budget,
    private readonly task: ResolvedTask,
  ) {}

  charge({ by, usd }: Charge): void {
    const pair = pairOf(this.task);
    if (usd === null) this.budget.unpriced(by === 'agent' ? `${pair} uses a model with` : `the ${by} of ${pair} has`);
    else this.add(usd);
  }

  /** Charges any cost that was not reported live, as when a worker finished while the coordinator was away. */
  settle(result: TrialResult): void {
    const total = [result, ...(result.healing?.hops ?? [])]
      .flatMap(({ metrics, judging }) => [metrics, judging])
      .reduce((sum, usage) => sum + (usage?.cost_usd ?? 0), result.conversation?.user?.cost_usd ?? 0);
    this.add(Math.max(0, total - this.chargedUsd));
  }

  private add(usd: number): void {
    this.chargedUsd += usd;
    this.budget.add(usd);
  }
}
