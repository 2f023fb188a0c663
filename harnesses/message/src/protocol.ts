import { z } from '@bench/core/spi';
import { optionsSchema } from './options.js';

/** The data of a job. Users' workers read it, so a field may be added and never changed. */
const packetSchema = z.object({
  intent: z.string(),
  payload: z.unknown(),
  trial_id: z.string(),
  priority: z.number(),
  task_id: z.string(),
  arm: z.string(),
  trial: z.number(),
  prompt: z.string(),
  workspace: z.string(),
  mock: z.boolean(),
});

/** What the adapter asks of the client. */
export const requestSchema = z.object({ options: optionsSchema, packet: packetSchema });

export type Request = z.output<typeof requestSchema>;

/** A line of the client's output. */
export const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['sent', 'taken', 'withdrawn']), job: z.string() }),
  z.object({ type: z.literal('reply'), answer: z.string() }),
  z.object({ type: z.literal('fault'), message: z.string() }),
]);

export type Line = z.output<typeof lineSchema>;
