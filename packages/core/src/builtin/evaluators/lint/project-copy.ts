import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { isInstalled } from '../selection.js';
import type { Linter } from './linters.js';
import { withoutNewSuppressions } from './suppressions.js';

/** What a configuration may extend or import, and what tells a linter about the project. */
const SUPPORTING =
  /(^|\/)(package\.json|[tj]sconfig[^/]*\.json|\.gitignore|__init__\.py)$|(eslint|biome|ruff)[^/]*\.\w+$/;

/**
 * Copies the files to lint into a new folder, with the configuration that the agent was given and none that it wrote.
 * @returns the new folder. The linter may also write to its parent.
 */
export async function copyForLinting(
  context: GradingContext,
  linter: Linter,
  texts: ReadonlyMap<string, string>,
): Promise<string> {
  const { given, changes, ignoredChanges, workspace } = context;
  const root = join(context.makeTempDir(), 'project');
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  if (linter.fallback) write(`../${linter.fallback[0]}`, linter.fallback[1]);
  const changed = new Set([...changes, ...ignoredChanges].map(({ path }) => path));
  const paths = given.paths();
  for (const [path, text] of texts) {
    const before = changed.has(path) ? await given.readText(path) : text;
    write(path, withoutNewSuppressions(text, before ?? '', linter.suppression));
  }
  for (const path of paths) {
    const isConfig = linter.configs.test(basename(path));
    if (isInstalled(path) || !(isConfig || (SUPPORTING.test(path) && !texts.has(path)))) continue;
    write(path, (await given.readText(path)) ?? '');
  }
  const isPackage = (path: string): boolean => /^node_modules\/(?!\.(cache|vite))/.test(path);
  if (paths.some(isPackage) && ![...changed].some(isPackage)) {
    symlinkSync(join(workspace, 'node_modules'), join(root, '../node_modules'));
  }
  return root;
}
