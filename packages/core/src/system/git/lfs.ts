import { chmodSync, constants, copyFileSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BytePath, pathIn } from '../files/manifest.js';

/** The files of a commit that are kept in Git LFS. */
export interface LfsFiles {
  /** The folder that holds their contents. */
  store: string;
  files: { path: BytePath; oid: string }[];
}

/** Relative to a git folder. */
export const LFS_STORE = 'lfs/objects';

/** The settings that `git lfs install` writes. A file from another commit stays a pointer if its content is absent. */
export const LFS_SETTINGS = `[filter "lfs"]
\tclean = git-lfs clean -- %f
\tsmudge = git-lfs smudge -- %f
\tprocess = git-lfs filter-process
\trequired = true
[lfs]
\tskipdownloaderrors = true
`;

export function lfsObject(store: string, oid: string): string {
  return join(store, oid.slice(0, 2), oid.slice(2, 4), oid);
}

/** The objects are copied, not linked, because through a link an agent could change the user's originals. */
export function copyLfsObjects({ store, files }: LfsFiles, gitDir: string): void {
  for (const { oid } of files) {
    const copy = lfsObject(join(gitDir, LFS_STORE), oid);
    mkdirSync(dirname(copy), { recursive: true });
    if (!existsSync(copy)) copyFileSync(lfsObject(store, oid), copy, constants.COPYFILE_FICLONE);
  }
}

/** Puts each file's content in place of the pointer that git checked out. */
export function replacePointers({ store, files }: LfsFiles, dir: string): void {
  for (const { path, oid } of files) {
    const file = pathIn(dir, path);
    const { mode } = statSync(file);
    copyFileSync(lfsObject(store, oid), file, constants.COPYFILE_FICLONE);
    chmodSync(file, mode);
  }
}
