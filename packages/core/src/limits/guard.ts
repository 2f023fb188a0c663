import { Tally } from '../events/tally.js';
import type { RecordedEvent } from '../records/events.js';
import type { TrialError } from '../records/result.js';
import type { Limits } from '../schema/limits.js';
import type { AgentEvent } from '../spi/events.js';
import type { Trial } from '../trial/trial.js';
import { earlyDecision } from './early.js';

type LimitName = Exclude<keyof Limits, 'timeout_seconds'>;

/** Decides, from a trial's events, when it has reached one of its limits. */
export class LimitGuard {
  /** The first limit that was reached, or why one can no longer be enforced. */
  reached: LimitName | TrialError | undefined;
  private readonly limits: Limits;
  private readonly tally: Tally | undefined;
  private readonly decides: ((event: RecordedEvent) => boolean) | undefined;
  private turns = 0;
  private calls = 0;
  private tokens: number | undefined;
  private usd = 0;
  private sawUsage = false;

  constructor(
    { task, host, contract }: Trial,
    private readonly onReached: () => void,
  ) {
    this.limits = task.limits;
    const metered = task.limits.max_tokens !== undefined || task.limits.max_usd !== undefined;
    this.tally = metered ? new Tally(contract, host.pricing, task.agent.model) : undefined;
    this.decides = task.limits.stop_early ? earlyDecision(task, host.registry) : undefined;
  }

  /**
   * Sees an event before it is recorded. A count is reached by the attempt to go past it, so an agent that finishes
   * with its last turn has completed.
   */
  before({ type }: AgentEvent): void {
    if (this.reached) return;
    if (type === 'request' || type === 'step') this.reach(this.barToNextTurn());
    if (type === 'step') this.turns++;
    if (type === 'tool_start' && this.calls++ === this.limits.max_tool_calls) this.reach('max_tool_calls');
  }

  after(event: RecordedEvent): void {
    if (this.reached) return;
    this.tally?.add(event);
    if (event.type === 'usage' && this.tally) this.reach(this.overspent(this.tally));
    if (!this.reached && this.decides?.(event)) this.reach('stop_early');
  }

  private reach(limit: LimitName | TrialError | undefined): void {
    this.reached = limit;
    if (limit) this.onReached();
  }

  private barToNextTurn(): LimitName | TrialError | undefined {
    const { max_turns, max_tokens, max_usd } = this.limits;
    if (this.turns === max_turns) return 'max_turns';
    if (max_tokens !== undefined && this.tokens === max_tokens) return 'max_tokens';
    if (this.usd === max_usd) return 'max_usd';
    const blind = this.turns > 0 && this.sawUsage && this.tokens === undefined;
    if (!blind || (max_tokens === undefined && this.usd > 0)) return undefined;
    return unenforceable(max_tokens === undefined ? 'max_usd' : 'max_tokens', "the model's server reports no usage");
  }

  private overspent(tally: Tally): LimitName | TrialError | undefined {
    const { max_tokens = Infinity, max_usd } = this.limits;
    const { tokens, cost_usd } = tally.metrics(0);
    this.sawUsage = true;
    this.tokens = tokens?.total;
    this.usd = cost_usd ?? 0;
    if (tokens && tokens.total > max_tokens) return 'max_tokens';
    if (max_usd === undefined) return undefined;
    if (tokens && cost_usd === null) {
      return unenforceable(
        'max_usd',
        'the model that answered has no known price. Add it under "prices" in bench.yaml',
      );
    }
    return this.usd > max_usd ? 'max_usd' : undefined;
  }
}

function unenforceable(limit: LimitName, why: string): TrialError {
  return { code: 'harness_error', message: `limits.${limit} cannot be enforced: ${why}` };
}
