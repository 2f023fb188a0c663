import type { ModelCall } from '@bench/gateway';
import type { Pricing } from '../../host/pricing.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import { withTotal } from './meter.js';

export type MeteredUsage = Pick<Extract<RecordedEvent, { type: 'usage' }>, 'tokens' | 'cost_usd' | 'model'>;

const UNKNOWN: MeteredUsage = { tokens: null, cost_usd: null };

/** Prices each of an agent's model calls alone, since a price may depend on the size of the request. */
export class CallPricer {
  /** The name by which the harness asks for the task's model: that in its first request. */
  private mainModel: string | undefined;

  constructor(
    private readonly pricing: Pricing,
    private readonly taskModel: string | undefined,
  ) {}

  /** What a call used. One that broke off has a second entry, which says that the first falls short. */
  usageOf({ request, reply }: ModelCall): MeteredUsage[] {
    const asked = request.prompt.model;
    this.mainModel ??= asked;
    if (!reply) return [];
    const { usage, model = asked, isFinished, error } = reply;
    // A provider charges nothing for a stream that fails before it reports any usage.
    if (!usage) return error ? [] : [UNKNOWN];
    const provider = this.taskModel?.endsWith(`/${this.mainModel}`)
      ? this.taskModel.slice(0, -this.mainModel.length)
      : '';
    const names = [provider + model, provider + asked, asked === this.mainModel ? this.taskModel : undefined];
    const known = { tokens: withTotal(usage), cost_usd: this.pricing(usage, names), model };
    return isFinished ? [known] : [known, UNKNOWN];
  }
}
