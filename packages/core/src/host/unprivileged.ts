import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import type { Problem } from '../system/errors.js';
import type { Environment } from '../system/processes/program.js';
import { canExecute, canReach, NOBODY_NAME, type User } from '../system/processes/user.js';

/** A harness whose program must not run as root, and the user who runs it instead. */
export interface UnprivilegedHarness {
  harness: string;
  user: User;
}

const because = (harness: string): string => `bench runs as root, so ${harness} runs as ${NOBODY_NAME}`;

export function workspaceAccessProblems({ harness, user }: UnprivilegedHarness, workspacesDir: string): Problem[] {
  if (canReach(user, workspacesDir)) return [];
  return [
    {
      kind: 'invalid',
      key: 'workspaces_dir',
      message: `${because(harness)}, who cannot enter ${workspacesDir}`,
      fix: 'give --workspaces-dir a folder that every user can enter, such as /tmp, or run bench as an ordinary user',
    },
  ];
}

/** Only a warning, since the task may need no program from the PATH folders that the user cannot enter. */
export function pathAccessWarnings({ harness, user }: UnprivilegedHarness, env: Environment): string[] {
  const dirs = new Set((env.PATH ?? '').split(delimiter).flatMap((dir) => (dir ? resolve(dir) : [])));
  const closed = [...dirs].filter((dir) => existsSync(dir) && !canExecute(user, dir));
  return closed.length > 0 ? [`${because(harness)}, who cannot use the programs in ${closed.join(', ')}`] : [];
}
