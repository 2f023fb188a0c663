import { type ResolvedTask, withHops } from '@bench/core/plan';
import type { Problem } from '@bench/core/system';
import { fixedUrl, type RunContext } from '@bench/core/trial';

/** A problem of one task, before the file and line of its setting are added. */
export type TaskProblem = Pick<Problem, 'key' | 'message' | 'fix'>;

/** The run's options that cannot work with a queue. */
export function unsupportedInRun({ keepWorkspaces }: RunContext): Problem[] {
  const message = 'would keep workspaces on the workers, where you cannot look at them';
  return keepWorkspaces ? [{ kind: 'invalid', key: '--keep-workspaces', message, fix: 'leave it or --queue out' }] : [];
}

/** The task's settings that cannot work with a queue. */
export function unsupportedInTask(task: ResolvedTask, { mockLlm, server = {} }: RunContext): TaskProblem[] {
  const problems: TaskProblem[] = [];
  if (!mockLlm && withHops([task]).some(({ agent }) => agent.login_file)) {
    problems.push({
      key: 'agent.login_file',
      message: 'is a login, which never travels to a worker',
      fix: "unset it with -D agent.login_file=null, and set the provider's key on the workers",
    });
  }
  if (task.server && !(server.start && task.server.command && !fixedUrl(task.server, server))) {
    problems.push({
      key: 'server',
      message: 'would be shared by trials that cannot take turns, since they run on several workers',
      fix: 'give --start-server and no address, and a command that listens on {{server_port}}',
    });
  }
  const key = nonJsonKey(task, []);
  if (key) {
    problems.push({
      key,
      message: 'is a value that JSON cannot hold, so it cannot travel to a worker',
      fix: 'use text, finite numbers, lists and mappings; a plugin should convert a value when it uses it, not in its schema',
    });
  }
  return problems;
}

function nonJsonKey(value: unknown, path: string[]): string | undefined {
  if (value === undefined || value === null || ['string', 'boolean'].includes(typeof value)) return undefined;
  if (Number.isFinite(value)) return undefined;
  const isPlain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  if (!isPlain) return path.join('.');
  return Object.entries(value)
    .map(([key, item]) => nonJsonKey(item, [...path, key]))
    .find(Boolean);
}
