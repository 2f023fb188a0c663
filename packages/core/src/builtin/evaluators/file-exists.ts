import { z } from 'zod';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import { workspacePath } from './params.js';

const params = z.strictObject({ expected_files: z.array(workspacePath).min(1) });

export const fileExists: Evaluator<z.output<typeof params>> = {
  name: 'file_exists',
  params,
  readOnly: true,
  evaluate(context, { expected_files }) {
    const missing = expected_files.filter((path) => !context.locate(path));
    return {
      passed: missing.length === 0,
      score: 1 - missing.length / expected_files.length,
      details: missing.length > 0 ? `missing: ${missing.join(', ')}` : `found: ${expected_files.join(', ')}`,
    };
  },
};
