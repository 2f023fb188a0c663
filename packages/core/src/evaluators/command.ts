import { z } from 'zod';
import type { Evaluator } from '../spi/evaluator.js';

const OUTPUT_SHOWN = 4000;

const params = z.strictObject({
  run: z.array(z.string()).min(1),
  files: z.string().min(1).optional(),
  timeout_seconds: z.number().positive().max(86_400).default(600),
});

export const command: Evaluator<z.output<typeof params>> = {
  name: 'command',
  params,
  files: ({ files }) => ({ files }),
  commands: ({ run }) => ({ run }),
  async evaluate(context, { run, files, timeout_seconds }) {
    if (files) await context.overlay(files);
    const result = await context.run(run, { timeoutSeconds: timeout_seconds });
    const exit = result.exitCode === null ? 'was ended by a signal' : `exited ${result.exitCode}`;
    const ending = result.timedOut ? `did not finish in ${timeout_seconds} s` : exit;
    const output = `${result.stdout}${result.stderr}`.trimEnd().slice(-OUTPUT_SHOWN);
    return {
      passed: result.exitCode === 0 && !result.timedOut,
      details: `${run.join(' ')} ${ending}\n${output}`.trimEnd(),
    };
  },
};
