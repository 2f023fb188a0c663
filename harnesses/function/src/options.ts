import { isAbsolute } from 'node:path';
import { z } from '@bench/core/spi';

export const TASK_DIR = '{{task_dir}}/';

export const optionsSchema = z.strictObject({
  module: z
    .string()
    .min(1)
    .refine((path) => !isAbsolute(path), "must be a path from the task's folder, such as ../src/agent.js")
    // With this prefix, `--resume` notices when the file's content has changed.
    .overwrite((path) => (path.startsWith(TASK_DIR) ? path : TASK_DIR + path))
    .describe("An ES or CommonJS module, by its path from the task's folder"),
  export: z.string().min(1).default('default').describe('The exported function, class or object'),
  method: z.string().min(1).optional().describe('The method to call, where the export is a class or an object'),
});

export type Options = z.output<typeof optionsSchema>;
