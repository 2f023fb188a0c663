import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { removeFolder } from '../../../system/files/folders.js';
import { makeFolder } from '../../../system/files/workspace.js';

/** The files that a path or glob names now, through no linked folder. */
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

/** Removes what stands where the command is to write its report, and makes the folder for it. */
export async function clearReports(context: GradingContext, pattern: string): Promise<void> {
  const path = posix.normalize(pattern);
  const { base, isGlob } = picomatch.scan(path);
  makeFolder(context.workspace, isGlob ? base : posix.dirname(path));
  const matches = picomatch(path, { dot: true });
  // A search passes over links, and over folders that the agent closed.
  const planted = context.changes.filter((change) => change.kind !== 'deleted' && matches(change.path));
  const found = isGlob ? [...(await findReports(context, path)), ...planted.map((change) => change.path)] : [path];
  for (const report of found) {
    makeFolder(context.workspace, posix.dirname(report));
    removeFolder(join(context.workspace, report));
  }
}
