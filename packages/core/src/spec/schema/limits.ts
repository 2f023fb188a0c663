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
  max_turns: z.int().positive().describe("How many model calls the agent may make, its subagents' included"),
  max_tool_calls: z.int().nonnegative().describe("How many tool calls the agent may make, its subagents' included"),
  max_tokens: z.int().positive().describe('How many tokens a trial may use, cached ones included'),
  max_usd: z.number().positive().describe('How many US dollars a trial may cost'),
  stop_early: z.boolean().describe('End a trial once the evaluators that watch events have decided it'),
};

export const limitsSchema = z.object(limitsShape).partial();

/** A task's final limits. */
export type Limits = z.output<typeof limitsSchema> & { timeout_seconds: number };
