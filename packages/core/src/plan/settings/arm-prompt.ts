import type { Filler } from '../dataset/filler.js';
import { report, type Scope } from '../scope/scope.js';
import { withVariables } from './instructions.js';
import type { ResolvedTask } from './resolved.js';

const KEY = ['prompt'];

/** Where an arm's prompt takes the task's. */
export const TASK_PROMPT = '{{prompt}}';

/** The task's prompt in the arm's wording. The task's own text is not searched for placeholders. */
export function resolveArmPrompt(
  scope: Scope,
  original: string,
  written: string | undefined,
  filler?: Filler,
): Pick<ResolvedTask, 'prompt' | 'arm_prompt'> {
  if (written === undefined || written === TASK_PROMPT) return { prompt: original };
  const pieces = written.split(/\{\{ *prompt *\}\}/).map((piece) => withVariables(scope, piece));
  const stray = pieces.length === 1 && /\{\{ *\w+ *\}\}/.exec(pieces.join(''))?.[0];
  if (stray) report(scope, KEY, { message: `has ${stray} and no ${TASK_PROMPT}`, fix: `did you mean ${TASK_PROMPT}?` });
  if (written.trim() === '') report(scope, KEY, { message: 'is blank', fix: `write ${TASK_PROMPT} and what to add` });
  const filled = pieces.map((piece) => filler?.text(piece, KEY) ?? piece);
  return { prompt: filled.join(original), arm_prompt: { template: filled.join(TASK_PROMPT), original } };
}
