import { z } from '@bench/core/spi';

/** OpenCode's own names for a server's login. */
export const PASSWORD_VARIABLE = 'OPENCODE_SERVER_PASSWORD';
export const USERNAME_VARIABLE = 'OPENCODE_SERVER_USERNAME';

/** What the adapter asks of the client. */
export const jobSchema = z.object({
  url: z.string(),
  workspace: z.string(),
  title: z.string(),
  prompt: z.string(),
  model: z.object({ provider: z.string(), id: z.string() }).optional(),
  variant: z.string().optional(),
});

export type Job = z.output<typeof jobSchema>;
