import { isAbsolute, join, posix } from 'node:path';
import picomatch from 'picomatch';
import type { PartialTask } from '../../spec/schema/task.js';
import { statOf } from '../../system/files/paths.js';
import { report, type Scope } from '../scope/scope.js';
import { commitHolds } from './git.js';
import type { ResolvedTask } from './resolved.js';

const DEFAULT_TIMEOUT_SECONDS = 1800;

export function resolvePrepare(
  scope: Scope,
  { prepare, workspace: written }: PartialTask,
  { template, git, files = {} }: ResolvedTask['workspace'],
): ResolvedTask['prepare'] {
  if (!prepare?.run) return undefined;
  const { run, env, timeout_seconds = DEFAULT_TIMEOUT_SECONDS } = prepare;
  const cache_key = prepare.cache_key?.map((path) => posix.normalize(path).replace(/\/$/, ''));
  const isSourceFaulty = Boolean(written?.template ?? written?.git) && !template && !git;
  const holds = (path: string): boolean =>
    Object.keys(files).some((file) => `${posix.normalize(file)}/`.startsWith(`${path}/`)) ||
    Boolean(template && statOf(join(template, path))) ||
    Boolean(git && commitHolds(scope, git, path));

  // A misspelled name would make tasks with different dependencies share one result.
  cache_key?.forEach((path, index) => {
    const key = ['prepare', 'cache_key', index];
    if (isAbsolute(path) || /^\.\.?(\/|$)/.test(path)) {
      report(scope, key, { message: `"${path}" is not inside the workspace`, fix: 'name a file or folder in it' });
    } else if (!isSourceFaulty && !picomatch.scan(path).isGlob && !holds(path)) {
      const fix = `correct the path, or write a glob such as "${path}*", which need not match`;
      report(scope, key, { message: `"${path}" is not in the workspace`, fix });
    }
  });
  return { run, cache_key, timeout_seconds, env };
}
