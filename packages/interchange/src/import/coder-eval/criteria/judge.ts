import { z } from '@bench/core/spi';
import { rule } from './rule.js';

export const llmJudge = rule({ prompt: z.string().min(1) }, ({ prompt }, { at, threshold, draft }) => {
  draft.differs(`${at}: the project's judge sees the prompt, answer and diff, not the reference, and scores 0 to 100`);
  return [{ name: 'llm_judge', params: { rubric: prompt }, threshold }];
});
