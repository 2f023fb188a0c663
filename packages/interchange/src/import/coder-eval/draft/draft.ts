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

/** The conversion of one coder-eval file, in progress: the files to write, and notes on what was not carried over. */
export class Draft {
  readonly dir: string;
  /** By path under the conversion's output folder. */
  readonly files = new Map<string, FileContent>();
  readonly #notes = new Map<string, Note>();

  constructor(
    readonly file: string,
    readonly root: string,
  ) {
    this.dir = dirname(file);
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
    const found = bases.map((base) => resolve(base, path)).find((place) => existsSync(place));
    if (!found) {
      const hint = path.includes('$') ? '; write the path without a variable' : '';
      throw new Untranslatable(`${at} names ${path}, which does not exist${hint}`);
    }
    if (!isInside(realPath(this.root), realPath(found))) {
      throw new Untranslatable(`${at} names ${path}, outside ${this.root}; import a folder that holds both`);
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
