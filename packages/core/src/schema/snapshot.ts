import { z } from 'zod';

export const snapshotSchema = z.boolean().describe('Compare what the agent gives with a stored baseline');
