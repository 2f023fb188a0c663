import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { BenchError } from '@bench/core/system';
import type { Conversion } from '../../conversion/conversion.js';
import { convertTask } from './task.js';

export function importHarbor(source: string): Conversion {
  const { converted, skipped }: Conversion = { converted: [], skipped: [] };
  for (const dir of taskFolders(basename(source) === 'task.toml' ? dirname(source) : source, new Set())) {
    try {
      if (!existsSync(join(dir, 'task.toml'))) {
        throw new BenchError('it is in the format of Terminal-Bench 1; convert it with `harbor task migrate`');
      }
      converted.push(convertTask(dir));
    } catch (error) {
      if (!(error instanceof BenchError)) throw error;
      skipped.push({ source: dir, reason: error.message });
    }
  }
  return { converted, skipped };
}

/** A task's own folders are not searched. */
function taskFolders(dir: string, seen: Set<string>): string[] {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory() || seen.has(realpathSync(dir))) return [];
  seen.add(realpathSync(dir));
  const names = readdirSync(dir).sort();
  if (names.includes('task.toml') || (names.includes('task.yaml') && names.includes('run-tests.sh'))) return [dir];
  return names
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((name) => taskFolders(join(dir, name), seen));
}
