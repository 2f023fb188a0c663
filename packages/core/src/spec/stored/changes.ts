import { z } from 'zod';

const countsSchema = z.object({
  files: z.int(),
  /** How many of them `changes.patch` does not hold. */
  omitted: z.int(),
});

const digestsSchema = z.object({
  /** The names and contents of the work in the patch, before redaction. */
  work: z.string(),
  /** The same digest for the ignored files. */
  ignored: z.string(),
  /** The folders and special files that were added or removed, and the modes of all changed entries. */
  modes: z.string(),
  /** Which refs, indexes, settings and hooks of the workspace's repositories changed. */
  git: z.string(),
});

export type ChangeDigests = z.output<typeof digestsSchema>;

/** The top-level counts cover the agent's work, without the ignored files. */
export const changesSchema = countsSchema.extend({
  /** Changes to what the given `.gitignore` files name, and to caches. Present when there are any. */
  ignored: countsSchema.optional(),
  /** The first paths that the patch omits, work before ignored files. An ignored folder stands for its files. */
  omitted_paths: z.array(z.string()).optional(),
  /** A regrade uses these to check that it has rebuilt all that the agent left. Results of release 1 have none. */
  digests: digestsSchema.optional(),
});

/** What a result says of the agent's changes. */
export type ChangesRecord = z.output<typeof changesSchema>;
