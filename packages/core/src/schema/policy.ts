import { z } from 'zod';
import { pathText } from './scalars.js';

export const policySchema = z.strictObject({
  root: pathText.optional().describe('The repository under study, which the agent can read'),
});
