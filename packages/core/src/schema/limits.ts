import { z } from 'zod';

export const DEFAULT_TIMEOUT_SECONDS = 3600;

// A timer holds at most 2^31 - 1 ms, and fires at once when given more.
const MAX_TIMEOUT_SECONDS = 2_000_000;

export const limitsShape = {
  timeout_seconds: z
    .number()
    .positive()
    .max(MAX_TIMEOUT_SECONDS)
    .describe('How long the agent may work; 3600 by default'),
};

export const limitsSchema = z.object(limitsShape).partial();

/** A task's final limits. */
export type Limits = z.output<typeof limitsSchema> & { timeout_seconds: number };
