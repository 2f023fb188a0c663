import type { TrialResult } from '@bench/core/records';

const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 120_000;

/**
 * The delay before retry number `retry`, from 1: a rate limit's own, or else one that grows. Jitter keeps trials that
 * failed together from retrying together.
 */
export function backOffMs(retry: number, { error }: TrialResult): number {
  const growing = Math.min(FIRST_DELAY_MS * 4 ** (retry - 1), LONGEST_DELAY_MS) * (0.75 + Math.random() / 2);
  const limited = error?.retry_at ? Date.parse(error.retry_at) - Date.now() : 0;
  return Math.round(Math.max(0, limited) + growing);
}
