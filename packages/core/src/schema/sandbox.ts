import { z } from 'zod';

export const sandboxSchema = z.enum(['auto', 'none']).describe('Where the agent and the commands that grade it run');

export type SandboxSetting = z.output<typeof sandboxSchema>;
