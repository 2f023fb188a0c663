import { z } from 'zod';
import { armShape, defaultsSchema } from './layer.js';
import { folderId, pathText, trialCount, version } from './scalars.js';

const arm = z.strictObject({
  id: folderId.describe('Unique in the experiment'),
  description: z.string().optional(),
  ...armShape,
});

const matrix = z
  .object({
    exclude: z
      .array(z.record(z.string(), z.unknown()))
      .optional()
      .describe('Combinations to leave out; `arm` stands for the id of an arm'),
  })
  .catchall(z.array(z.unknown()).min(1));

export type WrittenMatrix = z.output<typeof matrix>;

export const experimentSchema = z.strictObject({
  version,
  id: folderId,
  description: z.string().optional(),
  tasks: z.array(pathText).min(1).optional().describe('Task files, and folders to search'),
  trials: trialCount.optional().describe('Trials of each task under each arm'),
  defaults: defaultsSchema.optional().describe('Settings below those of each task'),
  arms: z.array(arm).min(1).optional().describe('The set-ups to compare; their settings go above those of each task'),
  matrix: matrix
    .optional()
    .describe('Lists of values, by a path that -D takes. Each combination is an arm, crossed with `arms`'),
});
