import type { TrialResult } from '@bench/core/internal';

const FIRST_DELAY_MS = 2000;
const LONGEST_DELAY_MS = 120_000;

/** A crash is not among them: it nearly always comes again, and each attempt is paid for. */
export function isTransient({ error }: TrialResult): boolean {
  return error?.code === 'provider_rate_limit' || error?.code === 'provider_unavailable';
}

/** The wait before a retry, counted from 1. It varies, so that trials refused together do not return together. */
export function backOffMs(retry: number): number {
  return Math.round(Math.min(FIRST_DELAY_MS * 4 ** (retry - 1), LONGEST_DELAY_MS) * (0.75 + Math.random() / 2));
}
