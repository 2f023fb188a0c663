import { z } from 'zod';
import { pathText, text } from './scalars.js';

export const serverSchema = z.strictObject({
  command: z.array(text).min(1).optional().describe("What --start-server runs, in the task's folder"),
  config: pathText.optional().describe('A file whose placeholders are filled for each trial; it is {{server_config}}'),
  default_port: z.int().min(1).max(65_535).optional().describe('Where the server listens unless it is told otherwise'),
  ready: z
    .strictObject({
      path: z
        .string()
        .startsWith('/')
        .optional()
        .describe('Answers with a 2xx status; without it, the port must accept'),
      timeout_seconds: z.number().positive().max(3600).default(30),
    })
    .prefault({})
    .describe('How to tell that it has started'),
});
