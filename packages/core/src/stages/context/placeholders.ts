import { portOf } from '../../host/servers/address.js';
import { OPEN_BRACES } from '../../plan/dataset/filler.js';
import { substitute } from '../../spec/schema/placeholders.js';
import type { Trial } from './trial.js';

/** Fills the `{{NAME}}` placeholders of a file, or of one word of a command. Other names stay as they are. */
export function fillPlaceholders(trial: Trial, text: string): string {
  return substitute(text, placeholderValues(trial));
}

export function placeholderValues({ task, folders, identity, server }: Trial): Map<string, string | undefined> {
  return new Map([
    ['task_dir', task.dir],
    ['workspace_path', folders.workspace],
    ['trial_id', identity.id],
    ['port', String(identity.port)],
    ['slot', String(identity.slot)],
    ['policy_root', task.policy.root],
    ['store_root', folders.store],
    ['server_url', server?.url],
    ['server_port', server && String(portOf(server.url))],
    ['server_config', server?.configFile],
    [OPEN_BRACES, '{{'],
  ]);
}
