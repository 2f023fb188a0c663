import { cached } from '../system/data/cached.js';
import { someOf } from '../system/text/figures.js';
import type { ResolvedTask } from './settings/resolved.js';

const TASKS_NAMED = 3;

/** Warns of set-ups that can run, but probably do not measure what their author intends. */
export function planWarnings(tasks: readonly ResolvedTask[]): string[] {
  const bare = new Map<string, string[]>();
  for (const { id, arm, profile, bundle, skills } of tasks) {
    if (profile === 'skills' && !bundle && skills.length === 0) cached(bare, arm, () => []).push(id);
  }
  return [...bare].map(
    ([arm, ids]) =>
      `arm ${arm} has the profile "skills", but no skill is supplied for ${someOf(ids, TASKS_NAMED)}. Set instruction_bundle or agent.plugins.`,
  );
}
