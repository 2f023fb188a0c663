import type { Registry } from '../../plan/registry/registry.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { keysOf } from '../../spec/keys.js';
import type { Limits } from '../../spec/schema/limits.js';
import type { AgentEvent } from '../../spec/spi/events.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import type { TrialError } from '../../spec/stored/result.js';
import type { Meter, Spending } from '../events/meter.js';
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

/** Decides, from a trial's events, when it has reached one of its limits. */
export class LimitGuard {
  /** The first limit that was reached, or why one can no longer be enforced. */
  reached: GuardedLimit | TrialError | undefined;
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
  ) {
    this.limits = task.limits;
    this.decides = task.limits.stop_early ? earlyDecision(task, registry) : undefined;
  }

  /**
   * Sees an event before it is recorded. A limit that is used up exactly stops the agent only when it asks for more,
   * so an agent that finishes with its last turn has completed.
   */
  before({ type }: AgentEvent): void {
    if (this.reached) return;
    const usedUp = this.firstLimit((used, limit, { asks }) => asks.includes(type) && used === limit);
    this.reach(usedUp ?? (TURN.includes(type) ? this.withoutUsage() : undefined));
    if (type === 'step') this.turns++;
    if (type === 'tool_start') this.calls++;
  }

  /** Sees an event after the meter has counted it. */
  after(event: RecordedEvent): void {
    if (this.reached) return;
    if (event.type === 'usage') {
      this.sawUsage = true;
      this.reach(this.firstLimit((used, limit) => used > limit) ?? this.withoutPrice());
    }
    if (!this.reached && this.decides?.(event)) this.reach('stop_early');
  }

  private reach(limit: LimitGuard['reached']): void {
    this.reached = limit;
    if (limit) this.onReached?.();
  }

  private firstLimit(isReached: (used: number, limit: number, counter: Counter) => boolean): CountedLimit | undefined {
    const soFar = { turns: this.turns, calls: this.calls, spending: this.meter.spending };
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
