import { z } from 'zod';
import { defaultsSchema } from './layer.js';
import { pathText, text, trialCount, version } from './scalars.js';

const dollars = z.number().nonnegative();

const price = z.strictObject({
  input: dollars,
  output: dollars,
  cache_read: dollars.optional(),
  cache_write: dollars.optional(),
});

export const projectSchema = z.strictObject({
  version,
  tasks: z.array(pathText).min(1).optional().describe('Where tasks are looked for when no path is given'),
  results_dir: pathText.optional().describe('Where runs are stored; .bench/results by default'),
  workspaces_dir: pathText.optional().describe('Where workspaces are made'),
  concurrency: z.int().min(1).max(1000).optional().describe('Trials at a time; 2 by default'),
  trials: trialCount.optional().describe('Trials of each task under each arm; 3 by default'),
  retries: z
    .int()
    .min(0)
    .max(10)
    .optional()
    .describe('Further attempts at a trial after a transient error; 2 by default'),
  budget_usd: z.number().positive().optional().describe('What a whole run may spend'),
  prices: z.record(text, price).optional().describe('US dollars for a million tokens, by model'),
  plugins: z.array(pathText).optional().describe('Modules that bring harnesses or evaluators'),
  command_allowlist: z.array(pathText).optional().describe('The only programs that tasks may have bench run'),
  defaults: defaultsSchema.optional().describe('The lowest layer of settings'),
});

export type ProjectFile = z.output<typeof projectSchema>;
