import { z } from 'zod';

const MAX_TRIALS = 10_000;

export const text = z.string().min(1);

export const pathText = text.refine((path) => !path.includes('\0'), 'must not hold a NUL character');

export const version = z.literal(1).optional().describe('The version of this file format');

export const fraction = z.number().min(0).max(1);

export const trialCount = z.int().min(1).max(MAX_TRIALS);

export const taskId = z
  .string()
  .max(200)
  .regex(/^[a-z][a-z0-9_-]*$/, 'must start with a small letter, and hold only small letters, digits, _ and -');

/** Safe as the name of a folder. */
export const folderId = z
  .string()
  .max(200)
  .regex(/^[A-Za-z0-9][A-Za-z0-9_.-]*$/, 'must start with a letter or digit, and hold only those, _, . and -');

export const variableName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, 'must be the name of a variable, such as MY_TOKEN, without its value');
