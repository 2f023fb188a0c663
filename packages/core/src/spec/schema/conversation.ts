import { z } from 'zod';
import { mockUsageSchema } from './mock.js';
import { text } from './scalars.js';
import { evaluationList } from './shared.js';

const MAX_MESSAGES = 100;

export const DEFAULT_MAX_EXCHANGES = 8;

const message = z.string().regex(/\S/, 'must not be blank');

const followUp = z.union([
  message,
  z
    .strictObject({
      prompt: message.optional().describe('Left out, the evaluation grades the work on the message before'),
      evaluation: evaluationList.optional().describe('Grades the work as it is after this message'),
    })
    .refine(({ prompt, evaluation }) => prompt || evaluation, 'needs a prompt, an evaluation or both'),
]);

const user = z.strictObject({
  persona: text.optional().describe('Who the user is, and how they talk'),
  goal: text.describe('What the user wants, with all that they know and can tell when asked'),
  max_exchanges: z.int().min(1).max(MAX_MESSAGES).optional().describe('How often the user may reply; 8 by default'),
  model: text.optional().describe('As PROVIDER/NAME; by default judge.model of bench.yaml'),
});

const mockReply = z.union([
  message,
  z.strictObject({ say: message, usage: mockUsageSchema }),
  z.strictObject({ error: z.int().min(400).max(599).describe('HTTP status of the reply') }),
]);

export const conversationShape = {
  follow_ups: z.array(followUp).max(MAX_MESSAGES).optional().describe('Further messages in the same session'),
  user: user.optional().describe('A model that plays the user, and answers the agent'),
  mock_user: z.array(mockReply).optional().describe('What the scripted model says as the user; it is then done'),
};

/** `user` of a task. */
export type UserSettings = z.output<typeof user>;

export type MockUserReply = z.output<typeof mockReply>;
