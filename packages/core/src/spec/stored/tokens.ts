import { z } from 'zod';

export const tokensSchema = z.object({
  input: z.number(),
  cache_read: z.number(),
  cache_write: z.number(),
  output: z.number(),
  reasoning: z.number(),
  /** The sum of the other five. */
  total: z.number(),
});

export type TokenTotals = z.output<typeof tokensSchema>;

export const judgingSchema = z.object({ tokens: tokensSchema.nullable(), cost_usd: z.number().nullable() });

/** What the evaluators' own models used. It is no part of the agent's metrics. */
export type Judging = z.output<typeof judgingSchema>;
