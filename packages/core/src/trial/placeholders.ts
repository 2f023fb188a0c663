import { portOf } from '../product/address.js';
import type { Trial } from './trial.js';

/** Fills the `{{NAME}}` placeholders of a file, or of one word of a command. Other names stay as they are. */
export function fillPlaceholders({ task, folders, identity, server }: Trial, text: string): string {
  const values = new Map([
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
  ]);
  return text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => values.get(name) ?? whole);
}
