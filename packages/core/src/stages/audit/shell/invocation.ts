import type { TrialFolders } from '../../../system/files/folders.js';
import { statOf } from '../../../system/files/paths.js';
import { from } from '../reads/links.js';
import type { TreeOptions } from '../reads/tracker.js';
import { pathsIn } from './operands.js';
import type { ShellContext } from './words.js';

/** One run of a program. The program's rule calls these methods to say what it reads, lists or changes. */
export class Invocation {
  constructor(
    readonly args: string[],
    readonly context: ShellContext,
    readonly folders: TrialFolders,
    /** Its standard input is a pipe or a file. */
    readonly hasInput: boolean,
  ) {}

  unsure(why: string): void {
    this.context.access.unsure(why);
  }

  real(word: string): string {
    return this.context.tracker.links.resolve(from(this.context.cwd, word));
  }

  exists(word: string): boolean {
    return statOf(this.real(word)) !== undefined;
  }

  isOwn(word: string): boolean {
    return this.context.tracker.places.isOwn(this.real(word));
  }

  reads(words: readonly string[]): void {
    for (const word of words) if (word !== '-') this.context.tracker.path(this.real(word), this.context.access);
  }

  /** For arguments of which any may name a file. A bare word that names nothing is taken for text. */
  mayRead(words: readonly string[]): string[] {
    const paths = words.flatMap(pathsIn).filter((path) => /[/.]/.test(path) || this.exists(path));
    this.reads(paths);
    return paths;
  }

  lists(words: readonly string[]): void {
    for (const word of words) {
      // Naming a file shows only that it is there.
      if (!statOf(this.real(word))?.isFile()) this.context.tracker.path(this.real(word), this.context.access, true);
    }
  }

  descends(words: readonly string[], options: TreeOptions = {}): void {
    for (const word of words) {
      if (word === '-' || (options.listing && statOf(this.real(word))?.isFile())) continue;
      this.context.tracker.tree(this.real(word), this.context.access, options);
    }
  }

  writes(words: readonly string[]): void {
    for (const path of words.map((word) => this.real(word))) {
      if (this.context.tracker.places.affectsCommands(path)) this.unsure(`changes ${path}, which later commands obey`);
    }
  }

  /** Flags a removal outside the trial's folder, since an earlier read of the path would look like a failed one. */
  removes(words: readonly string[]): void {
    const { tracker, access } = this.context;
    for (const word of words) {
      const path = this.real(word);
      if (tracker.places.isOwn(path) || tracker.places.categoryOf(path) === 'outside') continue;
      if (!this.exists(word)) access.unsure(`removes ${path}, which may have been read before`);
    }
  }
}
