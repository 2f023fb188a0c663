import { z } from 'zod';
import { containerShape } from '../../../spec/schema/sandbox.js';

export const containerOptions = z
  .strictObject(containerShape)
  .partial()
  .refine(({ container, build }) => container || build, { path: ['container'], error: 'is missing, and so is build' })
  .refine(({ container, build }) => !(container && build), { path: ['build'], error: 'cannot stand beside container' });

/** Once a task is resolved, `build` is an absolute path. */
export type ContainerOptions = z.output<typeof containerOptions>;
