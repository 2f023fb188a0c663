/** Sentences that bench writes for a prompt. Each is empty when the task has nothing to say there. */
const PASSAGES = [
  'command_context',
  'server_context',
  'repository_context',
  'skills_context',
  'report_fields',
] as const;

export type Passage = (typeof PASSAGES)[number];

/** Maps each built-in placeholder to the setting that it needs in order to have a value, if any. */
export const BUILT_IN_PLACEHOLDERS: ReadonlyMap<string, string | undefined> = new Map([
  ...[...PASSAGES, 'task_dir', 'workspace_path', 'trial_id', 'port', 'slot'].map((name) => [name, undefined] as const),
  ['command_prefix', 'policy.commands'],
  ['policy_root', 'policy.root'],
  ['store_root', 'store_root'],
  ['server_url', 'server'],
  ['server_port', 'server'],
  ['server_config', 'server.config'],
]);

/** Fills `{{NAME}}` in one pass, so placeholders inside a value are not filled. Unknown names stay as they are. */
export function substitute(text: string, values: ReadonlyMap<string, string | undefined>): string {
  return text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => values.get(name) ?? whole);
}
