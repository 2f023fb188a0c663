import type { TrialFolders } from '../../../system/files/folders.js';
import { statOf } from '../../../system/files/text.js';
import { from } from '../reads/links.js';
import type { Descent } from '../reads/reach.js';
import { pathsIn } from './operands.js';
import type { Scene } from './words.js';

/** One run of a program, with what the model of that program can say of it. */
export class Invocation {
  constructor(
    readonly args: string[],
    readonly scene: Scene,
    readonly folders: TrialFolders,
    /** Its standard input is a pipe or a file. */
    readonly hasInput: boolean,
  ) {}

  unsure(why: string): void {
    this.scene.touch.unsure(why);
  }

  real(word: string): string {
    return this.scene.reach.links.resolve(from(this.scene.cwd, word));
  }

  exists(word: string): boolean {
    return statOf(this.real(word)) !== undefined;
  }

  isOwn(word: string): boolean {
    return this.scene.reach.places.isOwn(this.real(word));
  }

  reads(words: readonly string[]): void {
    for (const word of words) if (word !== '-') this.scene.reach.path(this.real(word), this.scene.touch);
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
      if (!statOf(this.real(word))?.isFile()) this.scene.reach.path(this.real(word), this.scene.touch, true);
    }
  }

  descends(words: readonly string[], descent: Descent = {}): void {
    for (const word of words) {
      if (word === '-' || (descent.listing && statOf(this.real(word))?.isFile())) continue;
      this.scene.reach.tree(this.real(word), this.scene.touch, descent);
    }
  }

  writes(words: readonly string[]): void {
    for (const path of words.map((word) => this.real(word))) {
      if (this.scene.reach.places.steersCommands(path)) this.unsure(`changes ${path}, which later commands obey`);
    }
  }

  /** What is gone from the disk looks as if it could never have been read. */
  removes(words: readonly string[]): void {
    const { reach, touch } = this.scene;
    for (const word of words) {
      const path = this.real(word);
      if (reach.places.isOwn(path) || reach.places.categoryOf(path) === 'outside') continue;
      if (!this.exists(word)) touch.unsure(`removes ${path}, which may have been read before`);
    }
  }
}
