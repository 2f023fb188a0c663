import { z } from 'zod';
import { text } from './scalars.js';

const pattern = text.refine(
  (glob) => !/^!?(\/|$)|(^!?|\/)\.\.(\/|$)/.test(glob),
  'must be a pattern inside the workspace, such as src/**',
);

const narrowed = z.strictObject({
  answer: z.boolean().optional().describe('false leaves the answer out'),
  files: z
    .union([z.boolean(), z.array(pattern).min(1)])
    .optional()
    .describe('Patterns of the changed files to keep, with ! before one to leave out; false leaves all out'),
  ignore_keys: z.array(text).optional().describe('Keys of a JSON answer, at any depth, whose values are not compared'),
});

export const snapshotSchema = z
  .union([z.boolean(), narrowed])
  .describe('Compare the answer and the changed files with a baseline beside the task');
