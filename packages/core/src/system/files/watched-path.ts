import { realpathSync } from 'node:fs';
import { orUndefined } from '../errors.js';
import { digestContent } from './content-digest.js';
import { type BytePath, differingPaths, entryOf, type Manifest, takeManifest } from './manifest.js';
import { statOf } from './paths.js';

/** To list a folder of this many entries for every trial would take longer than to mount it. */
const MANY_ENTRIES = 1000;
const LARGE_FOLDER_INTERVAL_MS = 60_000;
/** Programs leave such entries beside the files that they read, so a new one is no edit. */
const LITTER = /(^|\/)(\.|__pycache__\/)/;

/** A file or folder with the digest that it had at first, which can tell whether it has been edited since. */
export class WatchedPath {
  readonly digest: Promise<string>;
  private readonly first: Manifest;
  private listing: Manifest;
  private listedAt = performance.now();
  private isEdited = Promise.resolve(false);

  constructor(readonly path: string) {
    this.first = listingOf(path);
    this.listing = this.first;
    this.digest = digestContent(path);
  }

  /** It reads the contents only when the listing has changed. An edit that was undone does not count. */
  hasChanged(): Promise<boolean> {
    const before = this.listing;
    if (before.size >= MANY_ENTRIES && performance.now() - this.listedAt < LARGE_FOLDER_INTERVAL_MS)
      return this.isEdited;
    const isGiven = (name: BytePath): boolean => !LITTER.test(name) || this.first.has(name);
    this.listing = new Map([...listingOf(this.path)].filter(([name]) => isGiven(name)));
    this.listedAt = performance.now();
    if (differingPaths(before, this.listing).length > 0)
      this.isEdited = Promise.all([this.digest, digestContent(this.path, isGiven)]).then(([was, is]) => was !== is);
    return this.isEdited;
  }
}

function listingOf(path: string): Manifest {
  const stats = statOf(path);
  if (!stats?.isDirectory()) return new Map(stats && [['', entryOf(stats)]]);
  return orUndefined(() => takeManifest(realpathSync(path), { open: () => true })) ?? new Map();
}
