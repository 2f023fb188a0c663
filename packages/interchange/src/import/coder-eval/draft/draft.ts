import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { z } from '@bench/core/spi';
import { isInside, realPath, valueAt } from '@bench/core/system';
import type { Converted, FileContent, Note } from '../../../conversion/conversion.js';
import { yamlFile } from '../../task-file.js';

/** The criterion, or else the whole file, cannot be converted. */
export class Untranslatable extends Error {}

/** Gives undefined, and reports the reason, for what cannot be translated. */
export function attempt<T>(translate: () => T, report: (reason: string) => void): T | undefined {
  try {
    return translate();
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    report(error.message);
    return undefined;
  }
}

const isEmpty = (value: unknown): boolean =>
  value === null || (typeof value === 'object' && Object.values(value).every(isEmpty));

function keyOf(at: string, path: readonly PropertyKey[]): string {
  return [at, z.core.toDotPath(path)].filter(Boolean).join('.');
}

/** The folder that is imported. */
export interface Source {
  root: string;
  /** How many task files each real path is or holds. */
  taskCounts: ReadonlyMap<string, number>;
}

const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;

/** The conversion of one coder-eval file, in progress: the files to write, and notes on what was not carried over. */
export class Draft {
  readonly dir: string;
  readonly root: string;
  /** Where to look for a path that coder-eval resolves from the folder where it was started. */
  readonly startFolders: string[];
  /** By path under the conversion's output folder. */
  readonly files = new Map<string, FileContent>();
  readonly #notes = new Map<string, Note>();

  constructor(
    readonly file: string,
    readonly source: Source,
  ) {
    this.dir = dirname(file);
    this.root = source.root;
    this.startFolders = [this.root, this.dir, process.cwd()];
  }

  tasksIn(path: string): number {
    return this.source.taskCounts.get(realPath(path)) ?? 0;
  }

  lost(message: string): void {
    this.#notes.set(message, { message, grading: false });
  }

  differs(message: string): void {
    this.#notes.set(message, { message, grading: true });
  }

  /** Parses with a strict schema. Each unknown key that has a value becomes a note, so none is dropped silently. */
  read<T>(schema: z.ZodType<T>, value: unknown, at: string, loss: 'lost' | 'differs' = 'lost'): T {
    const data = structuredClone(value);
    const first = schema.safeParse(data);
    if (first.success) return first.data;
    const faults = first.error.issues.filter(({ code }) => code !== 'unrecognized_keys');
    if (faults.length > 0) {
      throw new Untranslatable(faults.map(({ path, message }) => `${keyOf(at, path)}: ${message}`).join('; '));
    }
    for (const issue of first.error.issues) {
      const holder = issue.path.reduce((inner: unknown, key) => Reflect.get(Object(inner), key), data);
      for (const key of issue.code === 'unrecognized_keys' ? issue.keys : []) {
        if (!isEmpty(valueAt(holder, [key]))) this[loss](`${keyOf(at, [...issue.path, key])} has no counterpart`);
        Reflect.deleteProperty(Object(holder), key);
      }
    }
    return schema.parse(data);
  }

  /** The real path of what the file names. Nothing outside the imported folder is read. */
  locate(path: string, at: string, bases: readonly string[] = [this.dir]): string {
    return this.#locate(path, path, at, bases);
  }

  /** As `locate`, for a path in which coder-eval expands the user's variables. */
  locateExpanded(path: string, at: string, bases: readonly string[] = [this.dir]): string {
    const expanded = path.replace(VARIABLE, (_whole, plain?: string, braced?: string) => {
      const name = plain ?? braced ?? '';
      const value = process.env[name];
      if (value !== undefined) return value;
      throw new Untranslatable(`${at} uses $${name}, which is not set; set it as for coder-eval, and import again`);
    });
    return this.#locate(expanded, path, at, bases);
  }

  /** Messages show the path as it is written, since a variable may hold a secret. */
  #locate(path: string, written: string, at: string, bases: readonly string[]): string {
    const found = bases.map((base) => resolve(base, path)).find((place) => existsSync(place));
    if (!found) throw new Untranslatable(`${at} names ${written}, which does not exist`);
    if (!isInside(realPath(this.root), realPath(found))) {
      throw new Untranslatable(`${at} names ${written}, outside ${this.root}; import a folder that holds both`);
    }
    return realPath(found);
  }

  finish(path: string, documents: Record<string, Record<string, unknown>>): Converted {
    const notes = [...this.#notes.values()];
    const origin = `coder-eval's ${relative(this.root, this.file)}`;
    for (const [name, data] of Object.entries(documents)) this.files.set(name, yamlFile(data, origin, notes));
    const files = Object.fromEntries([...this.files].map(([name, content]) => [`${path}/${name}`, content]));
    return { path, source: this.file, files, notes };
  }
}
