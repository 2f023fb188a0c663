import { relative } from 'node:path';
import type { TrialFolders } from '../workspace/folders.js';

const IN_HOME = /^\.(bash\w*|profile|z\w+|gitconfig|curlrc|jq|config\/(git|curlrc))(\/|$)|(^|\/)shell[-_]snapshots\//;

/** A file that can make a well-known command do anything, such as `.bashrc` or a git hook. */
export function isStartupFile({ home }: TrialFolders, path: string): boolean {
  return /\/\.git(\/|$)/.test(path) || IN_HOME.test(relative(home, path));
}
