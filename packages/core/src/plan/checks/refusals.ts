import { BUILT_IN_PLACEHOLDERS } from '../../spec/schema/placeholders.js';
import { composePrompt } from '../prompt/compose.js';
import { report } from '../scope/scope.js';
import type { Check } from './check.js';
import { refusalsBy } from './restrictions.js';

/** Dummy values for a trial's placeholders, at least as long as the real ones are likely to be. */
const STAND_INS = new Map([...BUILT_IN_PLACEHOLDERS.keys()].map((name) => [name, 'x'.repeat(200)]));

/** Reports the combinations of settings that the harness adapter itself refuses. */
export const checkRefusals: Check = (scope, { task, given, harness, optionsValid }) => {
  if (!optionsValid || !(harness.refuse || harness.restrictions)) return;
  const run = { mock: scope.resolution.mock, prompt: composePrompt(task, STAND_INS) };
  for (const { key, message, fix } of refusalsBy(harness, task.agent, run)) {
    const written = key === 'system_prompt' && given.system_prompt_file ? 'system_prompt_file' : key;
    report(scope, ['agent', ...written.split('.')], { kind: 'contract', message, fix });
  }
};
