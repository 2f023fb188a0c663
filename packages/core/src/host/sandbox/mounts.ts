import { dirname, join } from 'node:path';
import type { Mount } from '../../spec/spi/sandbox.js';
import { trace } from '../../system/files/links.js';
import { namesIn, pathAndParents, statOf } from '../../system/files/paths.js';

/** Past this many hidden entries in one folder, it may be quicker to hide the folder and show the rest. */
const MAX_HIDDEN_ENTRIES = 16;

export type Visibility = 'read' | 'hide';

/** The visibility from the nearest rule at or above a path. A path with no rule is hidden. */
function visibilityAt(rules: ReadonlyMap<string, Visibility>, path: string): Visibility {
  return rules.get(pathAndParents(path).find((above) => rules.has(above)) ?? '') ?? 'hide';
}

/** The fewest mounts that give each real path the visibility of its nearest rule, parents first. */
export function mountsFor(given: ReadonlyMap<string, Visibility>, wanted: ReadonlyMap<string, string>): Mount[] {
  const links = new Map(wanted);
  const rules = withoutRedundant(collapseHidden(withoutRedundant(given), links));
  const mounts = [...rules].map(([path, visibility]): Mount => {
    if (visibility === 'read') return { type: 'read', path };
    return { type: statOf(path)?.isDirectory() ? 'hide_folder' : 'hide_file', path };
  });
  for (const [path, target] of links)
    if (visibilityAt(rules, path) === 'hide') mounts.push({ type: 'link', path, target });
  return mounts.sort((a, b) => a.path.length - b.path.length);
}

function withoutRedundant(rules: ReadonlyMap<string, Visibility>): Map<string, Visibility> {
  return new Map(
    [...rules].filter(([path, visibility]) => path === '/' || visibility !== visibilityAt(rules, dirname(path))),
  );
}

/** Hides a mostly hidden folder whole and shows the rest. It may have thousands of tasks, and mounts are slow. */
function collapseHidden(rules: Map<string, Visibility>, links: Map<string, string>): Map<string, Visibility> {
  const hiddenCounts = new Map<string, number>();
  for (const [path, visibility] of rules) {
    if (visibility === 'hide') hiddenCounts.set(dirname(path), (hiddenCounts.get(dirname(path)) ?? 0) + 1);
  }
  for (const [folder, hidden] of hiddenCounts) {
    if (hidden <= MAX_HIDDEN_ENTRIES) continue;
    const rest = namesIn(folder)
      .map((name) => join(folder, name))
      .filter((path) => !rules.has(path));
    if (rest.length >= hidden) continue;
    rules.set(folder, 'hide');
    for (const path of rest) {
      const target = trace(path)?.links.get(path);
      if (target === undefined) rules.set(path, 'read');
      else links.set(path, target);
    }
  }
  return rules;
}
