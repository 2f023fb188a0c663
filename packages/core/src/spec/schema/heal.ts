import { z } from 'zod';
import { agentLayerSchema } from './agent.js';
import { limitsShape } from './limits.js';
import { mockStepSchema } from './mock.js';
import { text } from './scalars.js';
import { unsettable } from './unsettable.js';

const steps = z.array(mockStepSchema).min(1);
const scripts = { diagnose: steps, repair: steps, escalate: steps };

const settings = {
  enabled: z.boolean().describe('Try to repair a trial that fails; --heal sets it'),
  max_healing_hops: z.int().min(0).max(3).describe('1 diagnoses, 2 also repairs, 3 (the default) also escalates'),
  hop_timeout_seconds: limitsShape.timeout_seconds.describe('The time for each hop; limits.timeout_seconds by default'),
  fallback_model: text.describe("The model of hop 3; the repair agent's by default"),
};

export const healLayerSchema = z
  .strictObject(
    unsettable({
      ...settings,
      agent: agentLayerSchema.describe("The repair agent, as changes to the task's own"),
      mock: z.strictObject(unsettable(scripts)).describe('What the scripted model does in each hop'),
    }),
  )
  .describe('Self-healing');

export const mergedHealSchema = z
  .object({ ...settings, agent: z.record(z.string(), z.unknown()), mock: z.object(scripts).partial() })
  .partial();

export type HealSettings = z.output<typeof mergedHealSchema>;
