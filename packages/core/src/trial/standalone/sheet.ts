import { z } from 'zod';

/** How an exported task is graded. It lies beside `given`, the starting files, and `task`, the task's own. */
export const sheetSchema = z.object({
  id: z.string(),
  workspace: z.string(),
  pass_score: z.number(),
  evaluation: z
    .array(
      z.object({
        name: z.string(),
        params: z.unknown(),
        weight: z.number(),
        required: z.boolean(),
        threshold: z.number().optional(),
      }),
    )
    .min(1),
});

export type GradingSheet = z.output<typeof sheetSchema>;
