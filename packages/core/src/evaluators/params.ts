import { isAbsolute, normalize } from 'node:path';
import { z } from 'zod';

export const workspacePath = z
  .string()
  .min(1)
  .refine((path) => !isAbsolute(path) && normalize(path).split('/')[0] !== '..', 'must be a path inside the workspace');
