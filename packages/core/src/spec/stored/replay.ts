import { z } from 'zod';

export const replayRecordSchema = z.object({
  /** The run whose recorded replies were served. */
  run_id: z.string(),
  /** Where the agent sent something else than it did then. Each text starts at the first line that differs. */
  drift: z.array(z.object({ call: z.int(), recorded: z.string(), replayed: z.string() })),
  /** Recorded replies that the agent never asked for. */
  unused_replies: z.int(),
});
/** Marks a trial in which no model was called. */
export type ReplayRecord = z.output<typeof replayRecordSchema>;
