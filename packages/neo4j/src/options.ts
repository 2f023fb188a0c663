import { z } from '@bench/core/spi';

const url = z
  .string()
  .refine((text) => !text.includes('@'), {
    error: 'must hold no login; give `user`, and put the password in the variable that `password_env` names',
    abort: true,
  })
  .refine((text) => /^(bolt|neo4j)(\+s|\+ssc)?:\/\/[^/]/.test(text) && URL.canParse(text), {
    error: 'must be a Bolt address, such as bolt://localhost:7687 or neo4j+s://HOST',
  });

export const optionsSchema = z.strictObject({
  url,
  user: z.string().min(1).default('neo4j'),
  /** Null for a server that asks for no login. */
  password_env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'must be the name of the variable that holds the password')
    .nullable()
    .default('NEO4J_PASSWORD'),
  /** The user's home database by default. */
  database: z.string().min(1).optional(),
  /** Keeps apart the histories that share a database. */
  project: z.string().min(1).default('default'),
});

export type Options = z.output<typeof optionsSchema>;
