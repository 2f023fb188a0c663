/**
 * The `llm_judge` evaluator, which has a model score the agent's work against a rubric, and the model that plays a
 * task's `user`.
 * @module @bench/judge
 */
import type { JudgeSettings, Plugin } from '@bench/core/spi';
import { llmJudge } from './evaluator.js';
import { simulatedUser } from './user.js';

export { createPromptWriter, type PromptWriter } from './prompt-writer.js';

/** The plugin, with the settings that `judge` has in `bench.yaml`. A scripted run needs none. */
export function createJudge(settings: JudgeSettings = {}): Plugin {
  return {
    name: '@bench/judge',
    spiVersion: 1,
    evaluators: [llmJudge(settings)],
    simulatedUser: simulatedUser(settings),
  };
}
