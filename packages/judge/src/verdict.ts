import { z } from '@bench/core/spi';

const QUOTED_LENGTH = 300;

/** Feedback comes first, so that the model gives its reasons before its score. */
const verdictSchema = z.object({ feedback: z.string(), score: z.number().min(0).max(100) });

export function readVerdict(reply: string, model: string): z.output<typeof verdictSchema> {
  return readReply(reply, verdictSchema, `the reply of ${model} is not JSON with feedback and a score from 0 to 100`);
}

/**
 * The reply must be the JSON and nothing else, but for a code fence, or the thinking that local servers leave in front.
 * JSON is not looked for within prose, where it could be a quotation of the agent's text.
 */
export function readReply<Value>(reply: string, schema: z.ZodType<Value>, complaint: string): Value {
  const said = reply.replace(/^\s*<think>.*<\/think>/s, '').trim();
  const json = /^```(?:json)?(.*)```$/is.exec(said)?.[1] ?? said;
  try {
    return schema.parse(JSON.parse(json));
  } catch (cause) {
    const quoted = JSON.stringify(reply.length > QUOTED_LENGTH ? `${reply.slice(0, QUOTED_LENGTH)}...` : reply);
    throw new Error(`${complaint}: ${quoted}`, { cause });
  }
}
