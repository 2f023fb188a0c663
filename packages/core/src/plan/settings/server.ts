import { basename } from 'node:path';
import type { PartialTask } from '../../spec/schema/task.js';
import { type KeyPath, valueAt } from '../../system/data/key-path.js';
import { readSetting, settingPath } from '../scope/files.js';
import { isDamaged, report, type Scope } from '../scope/scope.js';

export interface ResolvedServer {
  command?: string[];
  /** Its placeholders are not filled yet. */
  config?: { name: string; text: string };
  default_port?: number;
  ready: { path?: string; timeout_seconds: number };
}

export interface ResolvedProduct {
  server?: ResolvedServer;
  /** Each trial has a folder of its own under this one. */
  store_root?: string;
}

const PLACEHOLDER_SETTINGS = {
  server_url: 'server',
  server_port: 'server',
  server_config: 'server.config',
  store_root: 'store_root',
};

/** Resolves the server and the store of the product under test. */
export function resolveProduct(scope: Scope, task: PartialTask): ResolvedProduct {
  const { server, store_root } = task;
  const text = server?.config && readSetting(scope, ['server', 'config'], server.config);
  const config = server?.config && text ? { name: basename(server.config), text } : undefined;
  if (store_root?.includes('{{')) {
    report(scope, ['store_root'], {
      message: 'takes no placeholder',
      fix: 'name one folder: each trial gets a fresh one under it, which is {{store_root}}',
    });
  }
  checkPlaceholders(scope, task, text);
  return {
    server: server && { ...server, config },
    store_root: store_root && settingPath(scope, ['store_root'], store_root),
  };
}

/** Refuses a placeholder whose setting is missing, since it would reach the product unfilled. */
function checkPlaceholders(scope: Scope, task: PartialTask, config: string | undefined): void {
  const texts: [KeyPath, string][] = [
    ...Object.entries(task.workspace?.files ?? {}).map(([path, text]): [KeyPath, string] => [
      ['workspace', 'files', path],
      text,
    ]),
    [['server', 'command'], String(task.server?.command)],
    [['server', 'config'], config ?? ''],
  ];
  for (const [key, text] of texts) {
    for (const [name, setting] of Object.entries(PLACEHOLDER_SETTINGS)) {
      if (!text.includes(`{{${name}}}`) || valueAt(task, setting.split('.')) !== undefined) continue;
      if (isDamaged(scope, setting.split('.'))) continue;
      report(scope, key, { message: `{{${name}}} has no value`, fix: `give the task a ${setting}` });
    }
  }
}
