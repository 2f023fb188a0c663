import { z } from 'zod';
import { conversationShape } from './conversation.js';
import { mockJudgeSchema } from './judge.js';
import { layerSchema } from './layer.js';
import { mockStepSchema } from './mock.js';
import { policySchema } from './policy.js';
import { containerPath } from './sandbox.js';
import { pathText, taskId, text, version } from './scalars.js';
import { reportRulesSchema } from './self-report.js';
import { serverSchema } from './server.js';
import { type SharedSettings, sharedShape } from './shared.js';
import { snapshotSchema } from './snapshot.js';

const datasetFile = pathText.describe('A .jsonl, .csv or .tsv file in the folder of the task');

const dataset = z.union([
  datasetFile,
  z.strictObject({
    file: datasetFile,
    id_field: text.optional().describe("The field that names a row; by default id, or else the row's number"),
  }),
]);

export const taskSchema = z.strictObject({
  version,
  id: taskId.describe('Unique in a plan'),
  suite: text.optional().describe('A group of tasks'),
  description: z.string().optional(),
  tags: z.array(text).optional(),
  dataset: dataset.optional().describe('Makes one task of each row, with {{row.FIELD}} filled'),
  prompt: text.optional().describe('What the agent is asked'),
  prompt_file: pathText.optional().describe('A file that holds the prompt'),
  input: z.unknown().optional().describe('Structured input, for a harness that takes it'),
  ...conversationShape,
  ...sharedShape,
  solution: pathText.optional().describe('A folder of reference files, hidden from the agent'),
  solution_run: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("A command that solves the task, run by bench check in the agent's place"),
  solution_at: containerPath.optional().describe('Where the container has the solution for solution_run'),
  solution_answer: z.string().optional().describe('A reference answer, for bench check'),
  ...layerSchema.shape,
  server: serverSchema.optional().describe('The server of the product under test'),
  store_root: pathText.optional().describe("A folder under which each trial gets its own for the product's state"),
  report: reportRulesSchema.optional().describe("Checks of the agent's self-report"),
  snapshot: snapshotSchema.optional(),
  mock_judge: mockJudgeSchema.optional().describe('What the scripted model answers as a judge'),
  policy: policySchema.optional(),
  mock: z.array(mockStepSchema).min(1).optional().describe('What the scripted model does'),
});

/** A task, in the shape of `task.yaml`. */
export type TaskInput = z.input<typeof taskSchema>;

/** What is left of a task once its faulty keys are dropped, so that the rest can still be checked. */
export const partialTaskSchema = taskSchema.partial();

/** A task as its own file has it. */
export type WrittenTask = z.output<typeof partialTaskSchema>;

/** A task with what the defaults add to it. */
export type PartialTask = Omit<WrittenTask, keyof SharedSettings> & SharedSettings;
