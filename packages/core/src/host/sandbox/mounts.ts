import { dirname, join } from 'node:path';
import type { Mount } from '../../spec/spi/sandbox.js';
import { lineage, trace } from '../../system/files/links.js';
import { namesIn } from '../../system/files/paths.js';
import { statOf } from '../../system/files/text.js';

/** Past this many hidden entries in one folder, it may be quicker to hide the folder and show the rest. */
const CROWD = 16;

export type Access = 'read' | 'hide';

/** What the nearest rule at or above a path says. With none, the path is out of view. */
function accessAt(rules: ReadonlyMap<string, Access>, path: string): Access {
  return rules.get(lineage(path).find((above) => rules.has(above)) ?? '') ?? 'hide';
}

/** The fewest mounts that give each real path the access of its nearest rule, parents first. */
export function mountsFor(given: ReadonlyMap<string, Access>, wanted: ReadonlyMap<string, string>): Mount[] {
  const links = new Map(wanted);
  const rules = essential(thinned(essential(given), links));
  const mounts = [...rules].map(([path, access]): Mount => {
    if (access === 'read') return { type: 'read', path };
    return { type: statOf(path)?.isDirectory() ? 'hide_folder' : 'hide_file', path };
  });
  for (const [path, target] of links) if (accessAt(rules, path) === 'hide') mounts.push({ type: 'link', path, target });
  return mounts.sort((a, b) => a.path.length - b.path.length);
}

function essential(rules: ReadonlyMap<string, Access>): Map<string, Access> {
  return new Map([...rules].filter(([path, access]) => path === '/' || access !== accessAt(rules, dirname(path))));
}

/** Each mount slows every start, and a folder may hold thousands of tasks. */
function thinned(rules: Map<string, Access>, links: Map<string, string>): Map<string, Access> {
  const crowds = new Map<string, number>();
  for (const [path, access] of rules) {
    if (access === 'hide') crowds.set(dirname(path), (crowds.get(dirname(path)) ?? 0) + 1);
  }
  for (const [folder, hidden] of crowds) {
    if (hidden <= CROWD) continue;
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
