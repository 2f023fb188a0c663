import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import { projectFilesAmong } from '../spec/contract/project-files.js';
import { cached } from '../system/data/cached.js';
import { orUndefined } from '../system/errors.js';
import { asBytePath, type BytePath, pathIn, readable } from '../system/files/manifest.js';
import { harnessOf, type Registry } from './registry/registry.js';
import { addedBy, StartingFiles } from './settings/arm-view.js';
import { textInCommit } from './settings/git-contents.js';
import type { ResolvedTask } from './settings/resolved.js';

const MAX_LINKS = 8;

/** A file's text, or a link's target. */
type Entry = { text: string; isLink: boolean };

/**
 * By arm, the workspaces' instruction files, rules and skills that its harness will not load. A file whose text it
 * loads from another, as through a link, is not among them. A harness that does not say what it loads has none.
 */
export function unreadFiles(tasks: readonly ResolvedTask[], registry: Registry): Record<string, string[]> {
  const listings = new StartingFiles();
  const workspaces = new Map<string, Map<string, string>>();
  const unread = new Map<string, Set<string>>();
  for (const task of tasks) {
    const { projectFiles, projectSettings = [] } = harnessOf(registry, task);
    if (!projectFiles) continue;
    const texts = cached(workspaces, JSON.stringify([task.workspace, task.arm_files, projectSettings]), () =>
      textsOf(task, listings, projectSettings),
    );
    const loaded = task.agent.project_config === false ? [] : projectFiles(texts, task.agent);
    const known = new Set(loaded.map((path) => texts.get(path)));
    for (const [path, text] of texts) {
      if (text.trim() && !known.has(text) && !projectSettings.includes(path))
        cached(unread, task.arm, () => new Set()).add(path);
    }
  }
  return Object.fromEntries([...unread].map(([arm, paths]) => [arm, [...paths]]));
}

function textsOf(task: ResolvedTask, listings: StartingFiles, others: readonly string[]): Map<string, string> {
  const { template, git, files } = task.workspace;
  const view = listings.of(task);
  const added = new Map([...addedBy({ files }), ...view.added]);
  const entryAt = (path: BytePath): Entry | undefined => {
    if (!view.paths.has(path)) return undefined;
    const { text, file = template && pathIn(template, path) } = added.get(path) ?? {};
    if (text !== undefined) return { text, isLink: false };
    if (file) return orUndefined(() => onDisk(file));
    return (
      git && { text: textInCommit(git, path) ?? '', isLink: listings.ofSource(task.workspace).get(path) === 'link' }
    );
  };
  const targetOf = (path: BytePath): BytePath | undefined => {
    const entry = entryAt(path);
    return entry?.isLink ? asBytePath(entry.text) : undefined;
  };
  const textAt = (path: BytePath, links = 0): string => {
    const { text = '', isLink } = entryAt(path) ?? {};
    if (!isLink) return text;
    return links < MAX_LINKS ? textAt(posix.join(posix.dirname(path), asBytePath(text)), links + 1) : '';
  };
  const settings = others.filter((path) => view.paths.has(path)).map((path) => [path, path] as const);
  const found = [...projectFilesAmong([...view.paths], targetOf), ...settings];
  return new Map(found.map(([path, real]) => [readable(path), textAt(real)]));
}

function onDisk(file: Buffer): Entry {
  const isLink = lstatSync(file).isSymbolicLink();
  return { isLink, text: isLink ? readlinkSync(file, 'utf8') : readFileSync(file, 'utf8') };
}
