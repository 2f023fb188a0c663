import { OPEN_BRACES } from '../../plan/dataset/filler.js';
import { substitute } from '../../spec/schema/placeholders.js';

/** Fills the placeholders that have a meaning outside a trial of bench. */
export function fillPlaces(text: string, { taskDir, workspace }: { taskDir?: string; workspace: string }): string {
  const values = { task_dir: taskDir, workspace_path: workspace, [OPEN_BRACES]: '{{' };
  return substitute(text, new Map(Object.entries(values)));
}
