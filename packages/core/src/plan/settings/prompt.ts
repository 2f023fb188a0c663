import type { PartialTask } from '../../spec/schema/task.js';
import { readSetting } from '../scope/files.js';
import { isDamaged, report, type Scope } from '../scope/scope.js';

export function resolvePrompt(scope: Scope, { prompt, prompt_file }: PartialTask): string {
  if (prompt && prompt_file) {
    report(scope, ['prompt_file'], { message: 'cannot stand beside prompt', fix: 'keep one of the two' });
  }
  if (prompt_file) return readSetting(scope, ['prompt_file'], prompt_file) ?? '';
  if (!prompt?.trim() && !isDamaged(scope, ['prompt']) && !isDamaged(scope, ['prompt_file'])) {
    report(scope, ['prompt'], { message: prompt ? 'is blank' : 'is missing', fix: 'give a prompt or a prompt_file' });
  }
  return prompt ?? '';
}
