import { z } from 'zod';

/** An exported task's grading.json. Beside it are the folders `given` (starting files) and `task` (task files). */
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
