import { z } from 'zod';
import { judgeSchema } from './judge.js';
import { defaultsSchema } from './layer.js';
import { BUILT_IN_PLACEHOLDERS } from './placeholders.js';
import { pathText, text, trialCount, version } from './scalars.js';

const dollars = z.number().nonnegative();

const price = z.strictObject({
  input: dollars,
  output: dollars,
  cache_read: dollars.optional(),
  cache_write: dollars.optional(),
  cache_write_1h: dollars.optional(),
  web_searches: dollars.optional().describe('For a thousand searches that the provider runs'),
});

const prompts = z.strictObject({ base: pathText, none: pathText, skills: pathText, all: pathText }).partial();

const variables = z.record(z.string(), z.union([z.string(), z.int(), z.boolean()])).superRefine((given, context) => {
  for (const name of Object.keys(given)) {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', path: [name], message });
    if (BUILT_IN_PLACEHOLDERS.has(name)) refuse('is a placeholder that bench fills, so it needs another name');
    if (!/^\w+$/.test(name)) refuse('must be named with letters, digits and _ only');
  }
});

const history = z.strictObject({
  dir: pathText.optional().describe('Where the monthly files are kept; bench-history by default'),
  sinks: z
    .record(text, z.record(z.string(), z.unknown()).nullable())
    .optional()
    .describe('What else gets a copy, by name, each with its options'),
  sink_timeout_seconds: z.number().positive().max(3600).optional().describe('For each call of a sink; 30 by default'),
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
  judge: judgeSchema.optional().describe('The models that llm_judge asks'),
  history: history.optional().describe('The record of all runs'),
  plugins: z
    .array(pathText)
    .optional()
    .describe('Modules that bring harnesses, evaluators, sandboxes or history sinks'),
  command_allowlist: z.array(pathText).optional().describe('The only programs that tasks may have bench run'),
  prompts: prompts.optional().describe("Files that replace the base rules and the profiles' fragments"),
  variables: variables.optional().describe('Values for {{NAME}} in those files and in workspace.files'),
  defaults: defaultsSchema.optional().describe('The lowest layer of settings'),
});

export type ProjectFile = z.output<typeof projectSchema>;
