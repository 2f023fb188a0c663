import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import { BenchError, excessOf, messageOf, readText, sizeOfJson } from '@bench/core/system';
import type { Conversion, Converted, FileContent } from '../conversion/conversion.js';

/** Why one task cannot be imported. The others still are. */
export class Unimportable extends Error {}

export function requireFolder(source: string): void {
  if (!statSync(source).isDirectory())
    throw new BenchError(`${source} is a file. Name the folder that holds the tasks.`);
}

export function convertEach<Task extends Converted>(
  folders: readonly string[],
  convert: (folder: string) => Task,
): { tasks: Task[]; skipped: Conversion['skipped'] } {
  const tasks: Task[] = [];
  const skipped: Conversion['skipped'] = [];
  for (const folder of folders) {
    try {
      tasks.push(convert(folder));
    } catch (error) {
      if (!(error instanceof Unimportable)) throw error;
      skipped.push({ source: folder, reason: error.message });
    }
  }
  return { tasks, skipped };
}

/** The folders at or under `root` that `isTask` accepts. Hidden folders, and those inside a task, are passed over. */
export function findFolders(root: string, isTask: (folder: string) => boolean): string[] {
  if (isTask(root)) return [root];
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && entry.name !== 'node_modules')
    .map(({ name }) => join(root, name))
    .sort()
    .flatMap((folder) => findFolders(folder, isTask));
}

/** Relative paths of the files and links under a folder. */
export function filesIn(folder: string, isLeftOut: (name: string, isFolder: boolean) => boolean): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !isLeftOut(entry.name, entry.isDirectory()))
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name), isLeftOut).map((path) => `${entry.name}/${path}`)
        : entry.name,
    )
    .sort();
}

export function copiesOf(folder: string, paths: readonly string[], to: string): Record<string, FileContent> {
  return Object.fromEntries(paths.map((path) => [`${to}/${path}`, { copyOf: join(folder, path) }]));
}

export function textOf(folder: string, path: string): string {
  const read = readText(join(folder, path));
  if ('fault' in read) throw new Unimportable(`${path} ${read.fault}`);
  return read.text;
}

export function jsonOf<Value>(folder: string, path: string, schema: z.ZodType<Value>): Value {
  const text = textOf(folder, path);
  const excess = excessOf(sizeOfJson(text));
  if (excess) throw new Unimportable(`${path} ${excess}`);
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    throw new Unimportable(`${path}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`);
  }
}
