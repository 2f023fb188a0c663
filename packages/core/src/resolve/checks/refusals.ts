import { composePrompt } from '../../prompt/layers.js';
import { BUILT_IN_PLACEHOLDERS } from '../../prompt/names.js';
import { report } from '../scope.js';
import type { Check } from './check.js';

/** A trial's own values are not known yet. These are at least as long as those are likely to be. */
const STAND_INS = new Map([...BUILT_IN_PLACEHOLDERS.keys()].map((name) => [name, 'x'.repeat(200)]));

/** The combinations that the adapter itself says it cannot keep. */
export const checkRefusals: Check = (scope, { task, given, harness, optionsSound }) => {
  if (!optionsSound || !harness.refuse) return;
  const run = { mock: scope.resolution.mock, prompt: composePrompt(task, STAND_INS) };
  for (const { key, message, fix } of harness.refuse(task.agent, run)) {
    const written = key === 'system_prompt' && given.system_prompt_file ? 'system_prompt_file' : key;
    report(scope, ['agent', ...written.split('.')], { kind: 'contract', message, fix });
  }
};
