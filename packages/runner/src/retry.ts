import type { TrialResult } from '@bench/core/records';

const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 120_000;

/** Whether the trial met a fault that was not the agent's, and that may have passed by the next attempt. */
export function isTransient({ error }: TrialResult): boolean {
  return ['provider_rate_limit', 'provider_unavailable', 'temporary_failure'].includes(error?.code ?? '');
}

/** The delay before retry number `retry`, from 1. Jitter keeps trials that failed together from retrying together. */
export function backOffMs(retry: number): number {
  return Math.round(Math.min(FIRST_DELAY_MS * 4 ** (retry - 1), LONGEST_DELAY_MS) * (0.75 + Math.random() / 2));
}
