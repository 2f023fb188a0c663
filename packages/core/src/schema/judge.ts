import { z } from 'zod';

export const mockJudgeSchema = z.strictObject({ score: z.number().min(0).max(100), feedback: z.string().optional() });

export type MockJudge = z.output<typeof mockJudgeSchema>;
