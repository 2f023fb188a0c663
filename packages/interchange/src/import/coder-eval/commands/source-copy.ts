import { readdirSync, statSync } from 'node:fs';
import { dirname, join, parse, relative, resolve } from 'node:path';
import { containsPath, isInside, pathAndParents, readText, realPath, statOf } from '@bench/core/system';
import { filesIn } from '../../source-folder.js';
import type { Draft } from '../draft/draft.js';

/** From a larger folder, a script that names some of its entries gets only those. */
const SMALL_FOLDER_FILES = 200;

const SCRIPT = /\.(py|sh|[cm]?[jt]s)$/;
/** A name in quotes or in a path. */
const PATH_PART = /(?<=["'/])[\w.-]+(?=["'/])|(?<=\/)[\w.-]+/g;
const PYTHON_IMPORT = /^\s*(?:from\s+[\w.]+\s+)?import\s+(?:\([^)]*\)|.*)/gm;

/** Secrets and installed files, which are copied only where a command names them. */
const isPrivate = (name: string): boolean => /^(\.env(\..*)?|\.git|\.venv|node_modules|__pycache__)$/.test(name);

/** The names of files, folders and modules that code may use. */
function namesIn(code: string): Set<string> {
  const modules = (code.match(PYTHON_IMPORT) ?? []).flatMap((statement) => statement.match(/\w+/g) ?? []);
  return new Set([...(code.match(PATH_PART) ?? []), ...modules, '__init__']);
}

/**
 * Copies what one command needs from the source. Each file keeps its path from the source's top, so a script finds a
 * shared folder above it as before. Nothing is run, so what a script needs is judged by the names in its text.
 */
export class SourceCopy {
  /** The text of each script that the command may run, by its path in the source. */
  readonly scripts = new Map<string, string>();
  readonly #root: string;

  /** @param into the folder beside the task that gets the copies */
  constructor(
    private readonly into: string,
    private readonly draft: Draft,
  ) {
    this.#root = realPath(draft.root);
  }

  /** Copies a file or folder that the command itself names. Other tasks in a folder are left out. */
  addNamed(named: string, command: string): void {
    const path = isInside(this.#root, resolve(named)) ? resolve(named) : realPath(named);
    if (!statSync(path).isDirectory()) {
      this.#addFile(path);
      // A script may list the files beside it without naming them.
      if (this.draft.tasksIn(dirname(path)) > 1 || dirname(path) !== realPath(this.draft.dir)) return;
      for (const entry of this.#entriesOf(dirname(path))) if (statSync(entry).isFile()) this.#copy(entry);
      return;
    }
    if (this.draft.tasksIn(path) === 0) this.#copy(path);
    else for (const entry of this.#entriesOf(path)) if (this.draft.tasksIn(entry) === 0) this.#addFolderOrFile(entry);
    this.#addEntries(path, new Set(command.match(/[\w.-]+/g)));
  }

  /** Copies the entries that a script names, from each of these folders and from those above them. */
  addMentioned(code: string, folders: readonly string[]): void {
    const names = namesIn(code);
    for (const start of new Set(folders)) {
      for (const folder of pathAndParents(start)) if (containsPath(this.#root, folder)) this.#addEntries(folder, names);
    }
  }

  /** Makes sure that a folder's copy exists, and gives its path from the task's folder. */
  addEmptyFolder(folder: string): string {
    const place = this.#placeOf(folder);
    const isFilled = [...this.draft.files.keys()].some((name) => containsPath(place, name));
    if (!isFilled) this.draft.files.set(join(place, '.keep'), { text: '' });
    return place;
  }

  #addEntries(folder: string, names: ReadonlySet<string>): void {
    const isNamed = (path: string): boolean =>
      names.has(parse(path).base) || (SCRIPT.test(path) && names.has(parse(path).name));
    for (const entry of this.#entriesOf(folder, isNamed)) {
      if (!statSync(entry).isDirectory()) {
        this.#addFile(entry);
        continue;
      }
      // A link to a folder above would lead in a circle.
      if (isInside(realPath(entry), realPath(folder))) continue;
      const isTakenWhole =
        this.draft.tasksIn(entry) === 0 &&
        (this.#entriesOf(entry, isNamed).length === 0 || filesIn(entry, isPrivate).length <= SMALL_FOLDER_FILES);
      if (isTakenWhole) this.#addFolderOrFile(entry);
      this.#addEntries(entry, names);
    }
  }

  /** Without what is private, task files, and links that are broken or leave the source. */
  #entriesOf(folder: string, isWanted: (path: string) => boolean = () => true): string[] {
    return readdirSync(folder)
      .filter((name) => !isPrivate(name))
      .map((name) => join(folder, name))
      .filter((path) => isWanted(path) && isInside(this.#root, realPath(path)))
      .filter((path) => {
        const stats = statOf(path);
        return stats?.isDirectory() || (stats?.isFile() && this.draft.tasksIn(path) === 0);
      });
  }

  #addFolderOrFile(path: string): void {
    if (!statSync(path).isDirectory()) this.#copy(path);
    else for (const file of filesIn(path, isPrivate)) this.#copy(join(path, file));
  }

  #addFile(path: string): void {
    this.#copy(path);
    if (this.scripts.has(path)) return;
    const read = SCRIPT.test(path) || !parse(path).ext ? readText(path) : undefined;
    if (read && 'text' in read && (SCRIPT.test(path) || read.text.startsWith('#!'))) this.scripts.set(path, read.text);
  }

  /** A link that leaves the source stays a link. No file is copied twice, by itself and with its folder. */
  #copy(path: string): void {
    const { files } = this.draft;
    const place = this.#placeOf(path);
    if (pathAndParents(place).some((above) => files.has(above))) return;
    if (statOf(path)?.isDirectory()) for (const name of files.keys()) if (containsPath(place, name)) files.delete(name);
    files.set(place, { copyOf: isInside(this.#root, realPath(path)) ? realPath(path) : path });
  }

  #placeOf(path: string): string {
    return join(this.into, relative(this.#root, path));
  }
}
