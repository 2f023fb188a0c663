import { z } from 'zod';

/** `prepared.json`, which describes what one run of `prepare` left. Beside it are the folders `workspace` and `home`. */
export const preparedSchema = z.object({
  run: z.array(z.string()),
  /** The task in whose workspace it ran, and that workspace's commit. */
  task: z.string(),
  commit: z.string().optional(),
  bytes: z.number(),
  /** The files that it changed, and the outermost files and folders that it added. Paths have a character for each byte. */
  written: z.array(z.string()),
  removed: z.array(z.string()),
  /** What the starting workspace had at those paths and at the folders above them; null for nothing. */
  expects: z.array(z.tuple([z.string(), z.string().nullable()])),
  /** The build's own folder, and the files and links that name it. A sandbox with fixed paths leaves none. */
  root: z.string(),
  namingRoot: z.array(z.string()),
});

export type PreparedRecord = z.output<typeof preparedSchema>;
