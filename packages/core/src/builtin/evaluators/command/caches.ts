import { lutimesSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { removeFolder } from '../../../system/files/folders.js';
import { isCode } from './file-kinds.js';

/** Caches that let a tool skip reading the source again. */
const CACHE =
  /^(.*\/)?(__pycache__|\.pytest_cache|node_modules\/\.(cache|vite)|target\/.*\.fingerprint)(?=\/)|^.*\.tsbuildinfo$/;

/**
 * Makes sure that the current source runs, and not a stale build. It removes the caches that the agent wrote to, and
 * touches the code at `paths`, so that it is newer than anything built from it.
 */
export function discardStaleBuilds(context: GradingContext, paths: readonly string[]): void {
  const within = (path: string): string | undefined => {
    const folder = context.locate(posix.dirname(path));
    return folder && join(folder, posix.basename(path));
  };
  const written = [...context.changes, ...context.ignoredChanges].filter(
    ({ path }) => !path.includes('site-packages/'),
  );
  for (const cache of new Set(written.flatMap(({ path }) => CACHE.exec(path)?.[0] ?? []))) {
    const place = within(cache);
    if (place) removeFolder(place);
  }
  const now = new Date();
  for (const path of paths.filter(isCode)) {
    const place = context.locate(path) && within(path);
    if (place) lutimesSync(place, now, now);
  }
}
