import { readlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { orUndefined } from '../../../system/errors.js';
import { FIXED_ROOT, type TrialFolders } from '../../../system/files/folders.js';

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;

/** Makes a file tool's path absolute. `..` is kept, because it leads elsewhere after a symbolic link. */
export function absolute({ workspace, home }: TrialFolders, path: string): string {
  return from(
    workspace,
    path.replace(/^~(?=\/|$)/, () => home),
  );
}

export function from(folder: string, path: string): string {
  return isAbsolute(path) ? path : `${folder}/${path}`;
}

function linkAt(path: string): string | undefined {
  return orUndefined(() => readlinkSync(path));
}

/** Resolves paths as the kernel did, through the links on the disk and those that the agent was seen to make. */
export class Links {
  constructor(
    private readonly folders: TrialFolders,
    readonly made: ReadonlyMap<string, string> = new Map(),
  ) {}

  /** Continues past missing entries. Stops at /proc and /dev, whose links differ for each process. */
  resolve(path: string): string {
    const ahead = path.slice(0, MAX_PATH_LENGTH).split('/');
    let real = '/';
    let followed = 0;
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      const next = join(real, name);
      if (next === '/proc' || next === '/dev') return [next, ...ahead].join('/');
      const target = next === real || followed >= MAX_LINKS ? undefined : this.targetOf(next);
      if (target === undefined) {
        real = next;
        continue;
      }
      followed++;
      ahead.unshift(...target.split('/'));
      if (isAbsolute(target)) real = '/';
    }
    return real;
  }

  /** The agent may know its folders by their fixed paths. */
  private targetOf(path: string): string | undefined {
    return path === FIXED_ROOT ? this.folders.root : (this.made.get(path) ?? linkAt(path));
  }
}
