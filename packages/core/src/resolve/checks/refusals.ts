import { report } from '../scope.js';
import type { Check } from './check.js';

/** The combinations that the adapter itself says it cannot keep. */
export const checkRefusals: Check = (scope, { task, given, harness, optionsSound }) => {
  if (!optionsSound) return;
  const run = { mock: scope.resolution.mock, prompt: task.prompt };
  for (const { key, message, fix } of harness.refuse?.(task.agent, run) ?? []) {
    const written = key === 'system_prompt' && given.system_prompt_file ? 'system_prompt_file' : key;
    report(scope, ['agent', ...written.split('.')], { kind: 'contract', message, fix });
  }
};
