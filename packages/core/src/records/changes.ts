import { z } from 'zod';

export const changesSchema = z.object({ files: z.int(), omitted: z.int() });

/** What a result says of the agent's changes. */
export type ChangesRecord = z.output<typeof changesSchema>;
