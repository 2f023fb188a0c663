import { z } from 'zod';
import { text } from './scalars.js';

export const reportRulesSchema = z.strictObject({
  required_fields: z.array(text).optional().describe("Fields that the agent's YAML report must have"),
  success_assertions: z.record(text, z.json()).optional().describe('Values that it must report, by field'),
});

export type ReportRules = z.output<typeof reportRulesSchema>;
