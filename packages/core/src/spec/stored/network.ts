import { z } from 'zod';

export const networkRecordSchema = z.object({
  mode: z.enum(['closed', 'allow', 'open']),
  /** The task's list, under `allow`. */
  allow: z.array(z.string()).optional(),
  /** By the agent or a grader. The model's gateway and the task's server are left out. Empty under `open`. */
  reached: z.array(z.string()),
  refused: z.array(z.string()),
});
/** The network that a trial had, and the hosts that it asked for. */
export type NetworkRecord = z.output<typeof networkRecordSchema>;
