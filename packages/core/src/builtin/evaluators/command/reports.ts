import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { removeFolder } from '../../../system/files/folders.js';
import { makeFolder } from '../../../system/files/workspace.js';

/** The files that match a path or glob. Links to folders are not followed. */
export async function findReports({ workspace }: GradingContext, pattern: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const options = {
    cwd: workspace,
    dot: true,
    followSymbolicLinks: false,
    expandDirectories: false,
    ignore: pattern.startsWith('**') ? ['**/node_modules', '**/.git'] : [],
  };
  return (await glob(pattern, options)).sort();
}

/** Removes whatever is at the path of the command's report, and creates the report's folder. */
export async function clearReports(context: GradingContext, pattern: string): Promise<void> {
  const path = posix.normalize(pattern);
  const { base, isGlob } = picomatch.scan(path);
  makeFolder(context.workspace, isGlob ? base : posix.dirname(path));
  const matches = picomatch(path, { dot: true });
  // A glob search misses links and unreadable folders, so also check the agent's changes.
  const planted = context.changes.filter((change) => change.kind !== 'deleted' && matches(change.path));
  const found = isGlob ? [...(await findReports(context, path)), ...planted.map((change) => change.path)] : [path];
  for (const report of found) {
    makeFolder(context.workspace, posix.dirname(report));
    removeFolder(join(context.workspace, report));
  }
}
