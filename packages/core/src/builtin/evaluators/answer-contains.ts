import { z } from 'zod';
import type { Evaluator } from '../../spec/spi/evaluator.js';

const params = z.strictObject({
  text: z.string().min(1),
  ignore_case: z.boolean().default(false),
});

export const answerContains: Evaluator<z.output<typeof params>> = {
  name: 'answer_contains',
  params,
  readOnly: true,
  evaluate({ answer }, { text, ignore_case }) {
    const passed = ignore_case ? answer.toLowerCase().includes(text.toLowerCase()) : answer.includes(text);
    return { passed, details: `the answer ${passed ? 'contains' : 'does not contain'} ${JSON.stringify(text)}` };
  },
};
