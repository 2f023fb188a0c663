import { type Dirent, readdirSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import picomatch from 'picomatch';
import { containsPath } from '../../../system/files/links.js';
import { statOf } from '../../../system/files/text.js';
import type { Trial } from '../../context/trial.js';
import type { Actor, Ledger } from './ledger.js';
import { Links } from './links.js';
import type { Places } from './places.js';

/** For one audit, over all of its searches. */
const MAX_ENTRIES = 200_000;
const MAX_GLOB_LENGTH = 200;
const MAX_GLOB_STARS = 6;
const HARMLESS_SPECIAL = /^\/(dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/\d+)|proc\/(cpuinfo|meminfo|version))$/;

/** How a call touched a path. */
export interface Touch extends Actor {
  /**
   * - `done`: it read the path.
   * - `tried`: it did if the path was there. A command's exit code says nothing of that.
   * - `failed`: it did not.
   * - `perhaps`: nothing tells.
   */
  outcome: 'done' | 'tried' | 'failed' | 'perhaps';
  /** Takes what cannot be decided, as the end of a sentence about the call. */
  unsure(why: string): void;
}

export interface Descent {
  /** Names alone are seen. */
  listing?: boolean;
  followsLinks?: boolean;
  /** Only files that match one of these are reached. */
  globs?: string[];
}

/** A pattern of the agent's could take for ever to match. */
export function isTame(glob: string): boolean {
  return glob !== '' && glob.length <= MAX_GLOB_LENGTH && (glob.match(/\*+|[({]/g)?.length ?? 0) <= MAX_GLOB_STARS;
}

/** Leaves out only what every search tool would. */
function filterOf(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0 || globs.some((glob) => !isTame(glob) || /^!|[\s\\]|^[^{]*,/.test(glob))) return () => true;
  const names = globs.map((glob) => basename(glob) || '*').map((name) => (/^[^{]*\}/.test(name) ? '*' : name));
  const matches = picomatch(names, { dot: true, nocase: true });
  return (path) => matches(basename(path));
}

/** Works out which files a touch of a path reached, and enters them in the ledger. */
export class Reach {
  constructor(
    private readonly trial: Trial,
    readonly places: Places,
    private readonly ledger: Ledger,
    readonly links = new Links(),
    private entriesLeft = MAX_ENTRIES,
  ) {}

  /** A file that is read, or a folder that is listed. */
  path(path: string, touch: Touch, listing = false): void {
    this.real(this.links.resolve(path), touch, listing);
  }

  /** The same, for a path whose links are resolved already. */
  real(real: string, touch: Touch, listing = false): void {
    if (/^\/(proc|dev)(\/|$)/.test(real)) {
      if (touch.outcome !== 'failed' && !HARMLESS_SPECIAL.test(real))
        touch.unsure(`reads ${real}, which may stand for any file`);
      return;
    }
    const category = this.places.categoryOf(real);
    const forbidden = this.ledger.forbids(category);
    const isMissing = touch.outcome !== 'done' && !statOf(real);
    if (touch.outcome === 'perhaps') {
      if (forbidden && !isMissing && !this.isMasked(real)) touch.unsure(`may have read ${real}`);
    } else if (touch.outcome === 'failed' || (forbidden && this.isMasked(real))) {
      this.ledger.attempt(real, category, touch);
    } else if (isMissing) {
      this.ledger.attempt(real, category, touch);
      const mayHaveGone = forbidden && this.places.shifting.some((folder) => this.isInAnother(folder, real));
      if (mayHaveGone) touch.unsure(`names ${real}, which may have been there at the time`);
    } else {
      this.ledger.read(real, category, touch);
      const skill = category === 'supplied_skills' && !listing && this.places.skillAt(real);
      if (skill && !statOf(real)?.isDirectory()) this.ledger.skillsRead.add(skill);
    }
  }

  /** A search or a recursive listing. */
  tree(path: string, touch: Touch, { listing, followsLinks, globs = [] }: Descent = {}): void {
    const start = this.links.resolve(path);
    const isFolder = statOf(start)?.isDirectory();
    this.path(start, touch, listing);
    if (!isFolder || touch.outcome === 'failed') return;

    const passes = filterOf(globs);
    const below: Touch = touch.outcome === 'done' ? { ...touch, outcome: 'tried' } : touch;
    const folders = new Set([start]);
    for (const folder of folders) {
      this.mindShifting(folder, touch);
      const category = this.places.categoryOf(folder);
      const inProduct = this.places.productRoot !== undefined && containsPath(this.places.productRoot, folder);
      const holdsOthers = this.places.shifting.includes(folder);
      const isUniform = !followsLinks && !holdsOthers && (this.places.isOwn(folder) || !inProduct);
      if (isUniform) {
        if (this.ledger.forbids(category)) this.path(folder, below, listing);
        if (this.places.isOwn(folder)) continue;
        for (const place of this.places.landmarksUnder(folder)) {
          if (statOf(place)?.isDirectory()) folders.add(place);
          else if (!listing && passes(place)) this.path(place, below);
        }
        continue;
      }
      if (listing && globs.length === 0) this.path(folder, below, true);
      for (const entry of this.entriesOf(folder, touch)) {
        if (entry.isSymbolicLink() && !followsLinks) continue;
        const named = join(folder, entry.name);
        const real = entry.isSymbolicLink() ? this.links.resolve(named) : named;
        if (entry.isDirectory() || (real !== named && statOf(real)?.isDirectory())) folders.add(real);
        else if (passes(named) && !(listing && globs.length === 0)) this.real(listing ? folder : real, below, listing);
      }
    }
  }

  /** The entries of a real folder, as far as the audit can still afford them. */
  entriesOf(folder: string, touch: Touch): Dirent[] {
    if (this.entriesLeft <= 0) {
      touch.unsure('reaches more files than the audit follows');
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

  /** For a search or a pattern that passes through a folder. */
  mindShifting(folder: string, touch: Touch): void {
    if (this.places.shifting.includes(folder) && !this.isMasked(join(folder, 'bench-kept-'))) {
      touch.unsure(`looks through ${folder}, where other trials come and go`);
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
