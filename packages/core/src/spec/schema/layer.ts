import { z } from 'zod';
import { PROFILES } from '../stored/policy.js';
import { agentDefaultsSchema, agentLayerSchema, mergedAgentSchema } from './agent.js';
import { healLayerSchema, mergedHealSchema } from './heal.js';
import { limitsSchema, limitsShape } from './limits.js';
import { networkSchema } from './network.js';
import { sandboxSchema } from './sandbox.js';
import { fraction, pathText, text } from './scalars.js';
import { sharedShape } from './shared.js';
import { unsettable } from './unsettable.js';

/** An arm cannot set these, because arms with different thresholds could not be compared. */
const thresholds = {
  pass_score: fraction.describe('The weighted score that a trial must reach'),
  min_pass_rate: fraction.describe('The share of its trials that a task must pass; 1 by default'),
};

const profile = z.enum(PROFILES).describe('What the agent is told that it may read');

const instruction_bundle = pathText.describe('A file that lists the skills to copy for the profiles skills and all');

const settingsShape = unsettable({
  agent: agentLayerSchema,
  limits: z.strictObject(unsettable(limitsShape)),
  sandbox: sandboxSchema,
  network: networkSchema,
  profile,
  instruction_bundle,
  heal: healLayerSchema,
});

const armWorkspace = {
  overlay: pathText.describe("A folder that is laid over each task's workspace"),
  files: z.record(pathText, z.string()),
  remove: z.array(pathText.max(800)).describe("Files, folders or globs to take out of each task's workspace"),
};

const armPrompt = text.describe("What the agent is asked; {{prompt}} stands for the task's own prompt");

/** How an arm or `-D` changes what a task gives the agent. These apply on top of the task's keys of the same names. */
export const variationShape = unsettable({
  workspace: z.strictObject(
    unsettable({
      ...armWorkspace,
      files: z.record(pathText, z.string().nullable()).describe('Text to write, by path; placeholders are filled'),
    }),
  ),
  prompt: armPrompt,
});

export const mergedVariationSchema = z
  .object({ workspace: z.object(armWorkspace).partial(), prompt: armPrompt })
  .partial();

export type Variation = z.output<typeof mergedVariationSchema>;

/** What an arm may set. */
export const armShape = { ...settingsShape, ...variationShape };

/** The settings that a task, the defaults and `-D` have in common. */
export const layerSchema = z.strictObject({ ...settingsShape, ...unsettable(thresholds) });

/** What `-D` may set. */
export const overrideSchema = layerSchema.extend(variationShape);

export const defaultsSchema = z.strictObject({
  ...layerSchema.shape,
  ...sharedShape,
  agent: agentDefaultsSchema.nullish(),
});

export type Defaults = z.output<typeof defaultsSchema>;

export const mergedSchema = z
  .object({
    agent: mergedAgentSchema,
    limits: limitsSchema,
    sandbox: sandboxSchema,
    network: networkSchema,
    profile,
    instruction_bundle,
    heal: mergedHealSchema,
    ...thresholds,
  })
  .partial();

/** The settings after all layers have been merged. */
export type MergedSettings = z.output<typeof mergedSchema>;
