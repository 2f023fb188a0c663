import { z } from 'zod';

const item = z.object({
  /** A file's path in the workspace, a skill's name, or `mcp__SERVER__TOOL`. */
  name: z.string(),
  /** When it first stood in a request to the model. Null when it never did. */
  given: z.enum(['at_start', 'later']).nullable(),
});

const usable = item.extend({ used: z.boolean() });

export const receivedSchema = z.object({
  /** A digest of the agent's first request, without the times, ids and paths that differ in every trial. */
  first_request: z.string(),
  instructions: z.array(item),
  skills: z.array(usable),
  mcp_tools: z.array(usable),
});

/** What the gateway saw the model be given, of all that the trial had for it. */
export type Received = z.output<typeof receivedSchema>;
