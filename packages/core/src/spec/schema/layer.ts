import { z } from 'zod';
import { PROFILES } from '../stored/policy.js';
import { agentDefaultsSchema, agentLayerSchema, mergedAgentSchema } from './agent.js';
import { healLayerSchema, mergedHealSchema } from './heal.js';
import { limitsSchema, limitsShape } from './limits.js';
import { networkSchema } from './network.js';
import { sandboxSchema } from './sandbox.js';
import { fraction, pathText } from './scalars.js';
import { sharedShape } from './shared.js';
import { unsettable } from './unsettable.js';

/** An arm cannot set these, because arms with different thresholds could not be compared. */
const thresholds = {
  pass_score: fraction.describe('The weighted score that a trial must reach'),
  min_pass_rate: fraction.describe('The share of its trials that a task must pass; 1 by default'),
};

const profile = z.enum(PROFILES).describe('What the agent is told that it may read');

const instruction_bundle = pathText.describe('A file that lists the skills to copy for the profiles skills and all');

/** What an arm may set. */
export const armShape = unsettable({
  agent: agentLayerSchema,
  limits: z.strictObject(unsettable(limitsShape)),
  sandbox: sandboxSchema,
  network: networkSchema,
  profile,
  instruction_bundle,
  heal: healLayerSchema,
});

/** What a task or `-D` may set. */
export const layerSchema = z.strictObject({ ...armShape, ...unsettable(thresholds) });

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
