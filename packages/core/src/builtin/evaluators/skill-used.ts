import { z } from 'zod';
import type { Evaluator } from '../../spec/spi/evaluator.js';

const params = z.strictObject({ skill: z.string().min(1).optional(), used: z.boolean().default(true) });

export const skillUsed: Evaluator<z.output<typeof params>> = {
  name: 'skill_used',
  params,
  readOnly: true,
  evaluate({ skills }, { skill, used }) {
    if (!skills) throw new Error("the agent's reads were not audited");
    const { supplied, read } = skills;
    const found = read.filter((name) => skill === undefined || name === skill);
    if (found.length > 0) return { passed: used, details: `the agent used ${found.join(', ')}` };
    const subject = skill ? `did not use ${skill}` : 'used no skill';
    return { passed: !used, details: `the agent ${subject}; it was given ${supplied.join(', ') || 'none'}` };
  },
};
