// The data that bench and its probes exchange. A probe runs inside a test runner, and writes one record per line.
import { z } from 'zod';

const statusSchema = z.enum(['passed', 'failed', 'skipped', 'xfailed']);

/** `xfailed`: marked as an expected failure. */
export type TestStatus = z.output<typeof statusSchema>;

export const reportedTestSchema = z.object({
  /** The runner's own id for the test, if it has ids. */
  id: z.string().optional(),
  aliases: z.array(z.string()).optional(),
  file: z.string().optional(),
  /** Its suites or classes, and then its own title. */
  names: z.array(z.string()),
  status: statusSchema,
  /** It was skipped, or marked as an expected failure, by the agent's code. */
  imposed: z.boolean().optional(),
});

/** A unit is a file, a package or a whole runner. */
export const recordSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('launched'), runner: z.string() }),
  /** The task's code runs after `begun`, so a unit with no `ended` was cut short by that code. */
  z.object({ type: z.enum(['begun', 'ended']), unit: z.string() }),
  /** Its tests could not be compiled, imported or set up. */
  z.object({ type: z.literal('unloaded'), unit: z.string() }),
  /** A probe's check that must fail has passed, or a function of the runner was replaced. */
  z.object({ type: z.literal('tampered'), what: z.string() }),
  reportedTestSchema.extend({ type: z.literal('test') }),
]);

export type ProbeRecord = z.output<typeof recordSchema>;

/** Paths are relative to the workspace. */
export interface ProbeSettings {
  /** The agent's new files, which the runner is not to take for tests. */
  scratch: string[];
  /** The files that the agent wrote or edited, and that were not restored. */
  work: string[];
}
