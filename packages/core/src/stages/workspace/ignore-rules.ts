import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { isCache, type Markers } from '../../system/files/caches.js';
import { type BytePath, parentOf, pathIn } from '../../system/files/manifest.js';

export const GITIGNORE = '.gitignore';

/** A rule such as `out/*`, which stands for its whole folder. */
const WHOLE_FOLDER = /(^|\/)\*+$/;

interface RuleSources extends Markers {
  /** The folder's `.gitignore`, with one character for each byte. */
  gitignoreOf(folder: BytePath): string | undefined;
}

/** Decides as git does: the nearest `.gitignore` with a matching rule wins. The usual caches rank below them all. */
export class IgnoreRules {
  private readonly files = new Map<BytePath, Ignore | undefined>();
  private readonly folders = new Map<BytePath, BytePath | undefined>();

  constructor(private readonly sources: RuleSources) {}

  /** The outermost folder, or else the file, through which a path is ignored. Undefined when it is not. */
  ignoredAt(path: BytePath, isFolder: boolean): BytePath | undefined {
    if (path === '') return undefined;
    if (isFolder && this.folders.has(path)) return this.folders.get(path);
    const place = this.ignoredAt(parentOf(path), true) ?? this.decide(path, isFolder);
    if (isFolder) this.folders.set(path, place);
    return place;
  }

  private decide(path: BytePath, isFolder: boolean): BytePath | undefined {
    for (let folder = parentOf(path); ; folder = parentOf(folder)) {
      const below = folder ? path.slice(folder.length + 1) : path;
      const { ignored, unignored, rule } = this.test(folder, isFolder ? `${below}/` : below) ?? {};
      if (ignored) return (WHOLE_FOLDER.test(rule?.pattern ?? '') && parentOf(path)) || path;
      if (unignored) return undefined;
      if (folder === '') return isCache(path, isFolder, this.sources) ? path : undefined;
    }
  }

  /** What one `.gitignore` says of a path whose folders are known not to be ignored. */
  private test(folder: BytePath, below: BytePath): ReturnType<Ignore['test']> | undefined {
    const rules = this.rulesOf(folder);
    const parent = parentOf(below.replace(/\/$/, ''));
    if (!rules || !parent || !rules.ignores(`${parent}/`)) return rules?.test(below);
    // This `.gitignore` ignores a folder above the path, but a nearer one re-included that folder.
    const takenBack = parent.split('/').map((_, depth) => `!/${'*/'.repeat(depth + 1)}`);
    return newRules().add(rules).add(takenBack).test(below);
  }

  private rulesOf(folder: BytePath): Ignore | undefined {
    if (!this.files.has(folder)) {
      const text = this.sources.gitignoreOf(folder)?.replace(/^\xef\xbb\xbf/, '');
      this.files.set(folder, text ? newRules().add(text) : undefined);
    }
    return this.files.get(folder);
  }
}

/** The library would otherwise ignore case, and throw at a file that is named `...`. */
function newRules(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

/** The rules of a folder as it is now. */
export function rulesOnDisk(dir: string): IgnoreRules {
  const hasFile = (folder: BytePath, name: string): boolean => Boolean(fileStats(dir, posix.join(folder, name)));
  return new IgnoreRules({
    holds: hasFile,
    gitignoreOf: (folder) =>
      hasFile(folder, GITIGNORE) ? readFileSync(pathIn(dir, posix.join(folder, GITIGNORE)), 'latin1') : undefined,
  });
}

/** Undefined for all but a regular file that can be reached. */
export function fileStats(dir: string, path: BytePath): Stats | undefined {
  try {
    const stats = lstatSync(pathIn(dir, path), { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}
