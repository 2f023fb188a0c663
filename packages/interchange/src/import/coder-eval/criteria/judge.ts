import { z } from '@bench/core/spi';
import { rule } from './rule.js';

export const llmJudge = rule(
  { prompt: z.string().min(1), include_reference: z.boolean().default(true) },
  ({ prompt, include_reference }, { at, threshold, draft, hasSolution, referenceText }) => {
    const unseen = include_reference && hasSolution ? ', not the reference' : '';
    draft.differs(`${at}: the project's judge sees the prompt, answer and diff${unseen}, and scores 0 to 100`);
    const expected_behaviour = include_reference && referenceText?.trim() ? referenceText : undefined;
    return [{ name: 'llm_judge', params: { rubric: prompt, expected_behaviour }, threshold }];
  },
);
