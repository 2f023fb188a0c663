import { z } from 'zod';
import { pathText, text, version } from './scalars.js';

const entry = z.strictObject({
  source: pathText.describe('A file or folder, relative to this file'),
  destination: pathText.describe("Its path under the workspace's .agent/skills/"),
});

export const bundleSchema = z.strictObject({
  version,
  id: text.optional(),
  description: z.string().optional(),
  files: z.array(entry).min(1).describe('What is copied for the agent'),
});
