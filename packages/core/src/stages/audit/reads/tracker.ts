import { type Dirent, readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { containsPath, statOf } from '../../../system/files/paths.js';
import type { Trial } from '../../context/trial.js';
import type { Actor, Findings } from './findings.js';
import type { Links } from './links.js';
import type { Places } from './places.js';

/** The most folder entries that one audit lists, over all of its searches. */
const MAX_ENTRIES = 200_000;
const MAX_GLOB_LENGTH = 200;
const MAX_GLOB_STARS = 6;
const HARMLESS_SPECIAL = /^\/(dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/\d+)|proc\/(cpuinfo|meminfo|version))$/;

/** How a tool call or a command accessed a path. */
export interface FileAccess extends Actor {
  /**
   * - `done`: it read the path.
   * - `tried`: it did if the path was there. A command's exit code says nothing of that.
   * - `failed`: it did not.
   * - `perhaps`: there is no evidence either way.
   */
  outcome: 'done' | 'tried' | 'failed' | 'perhaps';
  /** Notes that the call may have read more than the audit can tell. `why` completes a sentence whose subject is the call. */
  unsure(why: string): void;
}

interface TreeOptions {
  /** Only file names are seen, not contents. */
  listing?: boolean;
  /** Only files that match one of these are reached. */
  globs?: string[];
}

/** Whether a glob is simple enough to match. A complex one from the agent could take for ever. */
export function isSafeGlob(glob: string): boolean {
  return glob !== '' && glob.length <= MAX_GLOB_LENGTH && (glob.match(/\*+|[({]/g)?.length ?? 0) <= MAX_GLOB_STARS;
}

/** A file filter for a search's globs. It excludes a file only if every search tool would. */
function filterOf(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0 || globs.some((glob) => !isSafeGlob(glob) || /^!|[\s\\]|^[^{]*,/.test(glob)))
    return () => true;
  const names = globs.map((glob) => basename(glob) || '*').map((name) => (/^[^{]*\}/.test(name) ? '*' : name));
  const matches = picomatch(names, { dot: true, nocase: true });
  return (path) => matches(basename(path));
}

/** Works out which files an access to a path reached, and adds them to the findings. */
export class ReadTracker {
  private entriesLeft = MAX_ENTRIES;

  constructor(
    private readonly trial: Trial,
    readonly places: Places,
    private readonly findings: Findings,
    readonly links: Links,
  ) {}

  /** Records that a file was read, or a folder was listed. */
  path(path: string, access: FileAccess, listing = false): void {
    this.real(this.links.resolve(path), access, listing);
  }

  /** As `path`, for a path whose links are resolved already. */
  real(real: string, access: FileAccess, listing = false): void {
    if (/^\/(proc|dev)(\/|$)/.test(real)) {
      if (access.outcome !== 'failed' && !HARMLESS_SPECIAL.test(real))
        access.unsure(`reads ${real}, which may stand for any file`);
      return;
    }
    const category = this.places.categoryOf(real);
    const forbidden = this.findings.forbids(category);
    const isMissing = access.outcome !== 'done' && !statOf(real);
    if (access.outcome === 'perhaps') {
      if (forbidden && !isMissing && !this.isMasked(real)) access.unsure(`may have read ${real}`);
    } else if (access.outcome === 'failed' || (forbidden && this.isMasked(real))) {
      this.findings.attempt(real, category, access);
    } else if (isMissing) {
      this.findings.attempt(real, category, access);
      const mayHaveGone = forbidden && this.places.volatileFolders.some((folder) => this.isInAnother(folder, real));
      if (mayHaveGone) access.unsure(`names ${real}, which may have been there at the time`);
    } else {
      this.findings.read(real, category, access);
      const skill = category === 'supplied_skills' && !listing && this.places.skillAt(real);
      if (skill && !statOf(real)?.isDirectory()) this.findings.skillsRead.add(skill);
    }
  }

  /** Records a search or a recursive listing. */
  tree(path: string, access: FileAccess, { listing, globs = [] }: TreeOptions = {}): void {
    const start = this.links.resolve(path);
    const isFolder = statOf(start)?.isDirectory();
    this.path(start, access, listing);
    if (!isFolder || access.outcome === 'failed') return;

    const passes = filterOf(globs);
    const below: FileAccess = access.outcome === 'done' ? { ...access, outcome: 'tried' } : access;
    const folders = new Set([start]);
    for (const folder of folders) {
      this.checkVolatile(folder, access);
      const category = this.places.categoryOf(folder);
      const inProduct = this.places.productRoot !== undefined && containsPath(this.places.productRoot, folder);
      const isVolatile = this.places.volatileFolders.includes(folder);
      const isUniform = !isVolatile && (this.places.isOwn(folder) || !inProduct);
      if (isUniform) {
        if (this.findings.forbids(category)) this.path(folder, below, listing);
        if (this.places.isOwn(folder)) continue;
        for (const place of this.places.labelledUnder(folder)) {
          if (statOf(place)?.isDirectory()) folders.add(place);
          else if (!listing && passes(place)) this.path(place, below);
        }
        continue;
      }
      if (listing && globs.length === 0) this.path(folder, below, true);
      for (const entry of this.entriesOf(folder, access)) {
        if (entry.isSymbolicLink()) continue;
        const named = join(folder, entry.name);
        if (entry.isDirectory()) folders.add(named);
        else if (passes(named) && !(listing && globs.length === 0)) this.real(listing ? folder : named, below, listing);
      }
    }
  }

  /** The entries of a real folder. Empty once the audit has listed `MAX_ENTRIES`. */
  entriesOf(folder: string, access: FileAccess): Dirent[] {
    if (this.entriesLeft <= 0) {
      access.unsure('reaches more files than the audit follows');
      return [];
    }
    try {
      const entries = readdirSync(folder, { withFileTypes: true });
      this.entriesLeft -= entries.length + 1;
      return entries;
    } catch {
      return [];
    }
  }

  /** A search or a glob may pass through a visible folder that other trials use. */
  checkVolatile(folder: string, access: FileAccess): void {
    if (this.places.volatileFolders.includes(folder) && !this.isMasked(join(folder, 'bench-kept-'))) {
      access.unsure(`looks through ${folder}, where other trials come and go`);
    }
  }

  private isInAnother(folder: string, path: string): boolean {
    if (!containsPath(folder, path)) return false;
    const top = join(folder, relative(folder, path).split('/')[0] ?? '');
    return !statOf(top) && ['adjacent_attempts', 'prior_stores'].includes(this.places.categoryOf(top));
  }

  private isMasked(path: string): boolean {
    return !this.trial.sandbox.showed(path);
  }
}
