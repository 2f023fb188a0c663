/** Sentences that bench writes for a prompt. Each is empty when the task has nothing to say there. */
const PASSAGES = [
  'command_context',
  'server_context',
  'repository_context',
  'skills_context',
  'report_fields',
] as const;

export type Passage = (typeof PASSAGES)[number];

/** Each placeholder that bench fills, with the setting without which it has no value. */
export const BUILT_IN_PLACEHOLDERS: ReadonlyMap<string, string | undefined> = new Map([
  ...[...PASSAGES, 'task_dir', 'workspace_path', 'trial_id', 'port', 'slot'].map((name) => [name, undefined] as const),
  ['command_prefix', 'policy.commands'],
  ['policy_root', 'policy.root'],
  ['store_root', 'store_root'],
  ['server_url', 'server'],
  ['server_port', 'server'],
  ['server_config', 'server.config'],
]);

/** One pass, so a value is never searched for placeholders. Other names stay as they are. */
export function substitute(text: string, values: ReadonlyMap<string, string | undefined>): string {
  return text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => values.get(name) ?? whole);
}
