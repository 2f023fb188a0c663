import { z } from 'zod';
import { judgingSchema } from './tokens.js';

export const conversationSchema = z.object({
  /** How many messages were sent after the prompt. */
  messages: z.int(),
  /** `agent`: it stopped or was stopped before the conversation was over. */
  ended_by: z.enum(['last_follow_up', 'user', 'max_exchanges', 'agent', 'error']),
  /** What the model that played the user used, which the agent's figures exclude. Null when none replied. */
  user: judgingSchema.nullable(),
});

export type ConversationRecord = z.output<typeof conversationSchema>;
