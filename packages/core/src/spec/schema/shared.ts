import { z } from 'zod';
import { fraction, pathText, text, variableName } from './scalars.js';
import { unsettable } from './unsettable.js';

const evaluation = z.strictObject({
  name: text.describe('The evaluator'),
  params: z.record(z.string(), z.unknown()).default({}).describe("Checked by the evaluator's own schema"),
  weight: z.number().nonnegative().default(1),
  threshold: fraction.optional().describe('The score at which it passes, in place of its own verdict'),
  required: z.boolean().default(true).describe('A trial cannot pass without it'),
});

export const evaluationList = z.array(evaluation).min(1);

const git = z.strictObject({
  repo: pathText.optional().describe('The folder of a git repository'),
  ref: pathText.optional().describe('A branch, tag or commit; HEAD by default'),
  worktree: z.boolean().optional().describe("A worktree on its own branch, with the repository's whole history"),
});

const workspaceShape = {
  template: pathText.describe('A folder that is copied for each trial'),
  git: git.describe('A commit that is checked out for each trial'),
  files: z.record(pathText, z.string()).describe('Text to write, by path; placeholders are filled'),
};

const prepare = z
  .strictObject({
    run: z.array(z.string()).min(1).describe('The program and its arguments'),
    cache_key: z
      .array(pathText)
      .describe('Files, folders or globs of the workspace. Tasks whose command and these agree share the result'),
    timeout_seconds: z.number().positive().max(86_400).describe('1800 by default'),
    env: z.array(variableName).describe("Variables of yours that it gets, such as a private registry's token"),
  })
  .partial();

const keys = {
  prepare: prepare.describe('A command that runs once, with the network open. Its result starts every trial'),
  setup: pathText.describe('MODULE#EXPORT: a function that is called before the agent starts'),
  evaluation: evaluationList.describe('How a trial is graded'),
};

/** What a task or the `defaults` may set, and is the same under every arm: the starting files, and how the work is graded. */
export const sharedShape = unsettable({ workspace: z.strictObject(unsettable(workspaceShape)), ...keys });

export const mergedSharedSchema = z.object({ workspace: z.object(workspaceShape).partial(), ...keys }).partial();

/** Those settings once the defaults and the task have been merged. */
export type SharedSettings = z.output<typeof mergedSharedSchema>;
