import type { Registry } from '../../plan/registry/registry.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { keysOf } from '../../spec/keys.js';
import type { Limits } from '../../spec/schema/limits.js';
import type { AgentEvent } from '../../spec/spi/events.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import type { TrialError } from '../../spec/stored/result.js';
import type { Meter, Spending } from '../model/meter.js';
import { earlyDecision } from './early.js';

/** The launch enforces the timeout, and this guard the rest. */
type GuardedLimit = Exclude<keyof Limits, 'timeout_seconds'>;
type CountedLimit = Exclude<GuardedLimit, 'stop_early'>;

interface Used {
  turns: number;
  calls: number;
  spending: Spending;
}

interface Counter {
  /** The events that show the agent starting to use more of this limit. */
  asks: AgentEvent['type'][];
  used(soFar: Used): number | undefined;
}

const TURN: Counter['asks'] = ['request', 'step'];

/** How each limit is counted. Where several are reached at once, the first is the stop reason. */
const COUNTERS: Record<CountedLimit, Counter> = {
  max_turns: { asks: TURN, used: ({ turns }) => turns },
  max_tool_calls: { asks: ['tool_start'], used: ({ calls }) => calls },
  max_tokens: { asks: TURN, used: ({ spending }) => spending.tokens?.total },
  max_usd: { asks: TURN, used: ({ spending }) => spending.cost_usd ?? undefined },
};

/**
 * Decides when a trial has reached one of its limits. Behind the gateway it is asked before each model call. Otherwise
 * it learns of a call from the harness's events, after the call has been made.
 */
export class LimitGuard {
  /** The first limit that was reached, or why the agent cannot go on. */
  reached: GuardedLimit | TrialError | undefined;
  /** Whether what the agent reports from now on is past the limit. It is not, when the gateway held the call back. */
  isPast = false;
  onReached: (() => void) | undefined;
  private readonly limits: Limits;
  private readonly decides: ((event: RecordedEvent) => boolean) | undefined;
  private turns = 0;
  private calls = 0;
  private sawUsage = false;

  constructor(
    task: ResolvedTask,
    registry: Registry,
    private readonly meter: Meter,
    private readonly isMetered: boolean,
  ) {
    this.limits = task.limits;
    this.decides = task.limits.stop_early ? earlyDecision(task, registry) : undefined;
  }

  /** Whether the gateway may send one more model call, besides those that are under way. */
  admits(underWay: number): boolean {
    const usedUp = this.firstLimit((used, limit, { asks }) => asks === TURN && used >= limit, underWay);
    this.stop(usedUp ?? this.withoutUsage() ?? this.withoutPrice());
    return !this.reached;
  }

  /** Counts a call that the model answered through the gateway. */
  answered(): void {
    this.turns++;
  }

  /** Stops the agent. All that it has done until now counts. */
  stop(reason: LimitGuard['reached']): void {
    if (this.reached || !reason) return;
    this.reached = reason;
    this.onReached?.();
  }

  /**
   * Sees an event before it is recorded. A limit that is used up exactly stops the agent only when it asks for more,
   * so an agent that finishes with its last turn has completed.
   */
  before({ type }: AgentEvent): void {
    if (this.isPast || (this.isMetered && TURN.includes(type))) return;
    const usedUp = this.firstLimit((used, limit, { asks }) => asks.includes(type) && used === limit);
    this.pass(usedUp ?? (TURN.includes(type) ? this.withoutUsage() : undefined));
    if (type === 'step') this.turns++;
    if (type === 'tool_start') this.calls++;
  }

  /** Sees an event after the meter has counted it. */
  after(event: RecordedEvent): void {
    if (this.reached) return;
    if (event.type === 'usage') {
      this.sawUsage = true;
      if (!this.isMetered) this.pass(this.firstLimit((used, limit) => used > limit) ?? this.withoutPrice());
    }
    if (!this.reached && this.decides?.(event)) this.pass('stop_early');
  }

  private pass(limit: LimitGuard['reached']): void {
    this.isPast ||= limit !== undefined;
    this.stop(limit);
  }

  private firstLimit(
    isReached: (used: number, limit: number, counter: Counter) => boolean,
    underWay = 0,
  ): CountedLimit | undefined {
    const soFar = { turns: this.turns + underWay, calls: this.calls, spending: this.meter.spending };
    return keysOf(COUNTERS).find((name) => {
      const [used, limit] = [COUNTERS[name].used(soFar), this.limits[name]];
      return used !== undefined && limit !== undefined && isReached(used, limit, COUNTERS[name]);
    });
  }

  private withoutUsage(): TrialError | undefined {
    const { tokens, cost_usd } = this.meter.spending;
    if (this.turns === 0 || !this.sawUsage || tokens) return undefined;
    const why = "the model's server reports no usage";
    if (this.limits.max_tokens !== undefined) return unenforceable('max_tokens', why);
    return this.limits.max_usd === undefined || cost_usd ? undefined : unenforceable('max_usd', why);
  }

  private withoutPrice(): TrialError | undefined {
    const { tokens, cost_usd } = this.meter.spending;
    if (this.limits.max_usd === undefined || !tokens || cost_usd !== null) return undefined;
    return unenforceable('max_usd', 'the model that answered has no known price. Add it under "prices" in bench.yaml');
  }
}

function unenforceable(limit: CountedLimit, why: string): TrialError {
  return { code: 'harness_error', message: `limits.${limit} cannot be enforced: ${why}` };
}
