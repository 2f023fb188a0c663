import { lstatSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { GivenWorkspace } from '../../spec/spi/evaluator.js';
import { copy, move } from '../../system/files/copy.js';
import { removeFolder, type TrialFolders } from '../../system/files/folders.js';
import { asBytePath, readable } from '../../system/files/manifest.js';
import { statOf } from '../../system/files/paths.js';
import { makeFolder } from '../../system/files/workspace.js';
import { type Baseline, isReadable } from './prepare.js';

/** @param overlaid the folders that have been laid over the workspace so far */
export function givenWorkspace(baseline: Baseline, folders: TrialFolders, overlaid: readonly string[]): GivenWorkspace {
  const entryAt = (path: string) => baseline.manifest.get(asBytePath(path));
  let paths: string[] | undefined;
  let turn: Promise<unknown> = Promise.resolve();
  /** Uses the originals one at a time, since a commit's files are all extracted to one folder. */
  const withOriginal = <Result>(path: string, use: (file: Buffer) => Result | Promise<Result>): Promise<Result> => {
    const name = asBytePath(path);
    const used = turn.then(async () => use((await baseline.originals([name]))(name)));
    turn = used.catch(() => {});
    return used;
  };
  const vacate = (path: string): string => {
    makeFolder(folders.workspace, dirname(path));
    return join(folders.workspace, path);
  };

  return {
    paths() {
      paths ??= [...baseline.manifest.keys()].map(readable);
      return [...paths];
    },
    async readText(path) {
      const entry = entryAt(path);
      if (!entry || !isReadable(entry) || entry.type === 'link') return undefined;
      return withOriginal(path, (file) => new TextDecoder().decode(readFileSync(file)));
    },
    async whileRestored(paths, work, texts) {
      const wanted = paths.filter((path) => !overlaid.some((folder) => statOf(join(folder, path))));
      if (wanted.length === 0) return work(wanted);
      mkdirSync(folders.scratch, { recursive: true });
      const aside = mkdtempSync(join(folders.scratch, 'aside-'));
      const moved: [path: string, kept: string | undefined][] = [];
      try {
        for (const path of wanted) {
          const entry = entryAt(path);
          if (entry && !isReadable(entry)) throw new Error(`${path} was changed, and is too large to be put back`);
          const file = vacate(path);
          const kept = lstatSync(file, { throwIfNoEntry: false }) && join(aside, String(moved.length));
          if (kept) await move(file, kept);
          moved.push([path, kept]);
          const text = texts?.get(path);
          if (text !== undefined) writeFileSync(file, text);
          else if (entry) await withOriginal(path, (original) => copy(original, file));
        }
        return await work(wanted);
      } finally {
        for (const [path, kept] of moved.reverse()) {
          const file = vacate(path);
          removeFolder(file);
          if (kept) await move(kept, file);
        }
      }
    },
  };
}
