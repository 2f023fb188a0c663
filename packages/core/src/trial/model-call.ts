import type { Host } from '../host/host.js';
import { loadPricing } from '../host/pricing.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { ModelAccess } from '../spec/spi/model-access.js';
import { openModelAccess } from '../stages/grade/model-access.js';
import { withUnrecordedTrial } from './lifecycle/lifecycle.js';

/** Lets `use` call a model as an evaluator of the task would, and stores nothing. `usd` is null where it is unknown. */
export function withModelAccess<Result>(
  host: Host,
  task: ResolvedTask,
  use: (access: ModelAccess) => Promise<Result>,
): Promise<{ result: Result; usd: number | null }> {
  return withUnrecordedTrial(host, task, undefined, async (trial) => {
    const models = openModelAccess(trial, { ...host, pricing: await loadPricing(host.prices) });
    const [used] = await Promise.allSettled([use(models.access)]);
    const spent = await models.close();
    if (used.status === 'rejected') throw used.reason;
    return { result: used.value, usd: spent?.cost_usd ?? null };
  });
}
