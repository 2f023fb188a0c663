import { isAbsolute, normalize } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../system/errors.js';

export const workspacePath = z
  .string()
  .min(1)
  .refine((path) => !isAbsolute(path) && normalize(path).split('/')[0] !== '..', 'must be a path inside the workspace');

export const regularExpression = z
  .string()
  .min(1)
  .superRefine((pattern, context) => {
    try {
      new RegExp(pattern);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  });

/** One value, or a list of them. */
export function oneOrMore(item: z.ZodType<string>): z.ZodType<string[]> {
  return z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item).min(1));
}
