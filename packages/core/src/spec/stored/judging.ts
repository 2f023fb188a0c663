import { z } from 'zod';
import { tokensSchema } from './tokens.js';

export const judgingSchema = z.object({ tokens: tokensSchema.nullable(), cost_usd: z.number().nullable() });

/** What the evaluators' own models used. It is no part of the agent's metrics. */
export type Judging = z.output<typeof judgingSchema>;
