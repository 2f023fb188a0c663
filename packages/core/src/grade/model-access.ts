import type { Judging } from '../records/judging.js';
import type { ModelAccess } from '../spi/model-access.js';
import type { Trial } from '../trial/trial.js';

/** For one grading. `close` tells what was used; null when no evaluator called a model. */
export function openModelAccess({ host }: Trial): { access: ModelAccess; close(): Promise<Judging | null> } {
  return { access: { mock: Boolean(host.mockLlm) }, close: async () => null };
}
