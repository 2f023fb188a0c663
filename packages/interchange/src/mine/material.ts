import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { asBytePath, removeFolder } from '@bench/core/system';
import { extractFiles } from '@bench/core/trial';
import { quote } from 'shlex';
import { lineOf } from './command.js';
import type { Change, ChangedFile } from './git/change.js';
import type { Repository } from './git/repository.js';

const isTestFile = ({ role }: ChangedFile): boolean => role === 'test';
const isDeleted = ({ status }: ChangedFile): boolean => status === 'deleted';
const pathsOf = (files: readonly ChangedFile[]): string[] => files.map(({ path }) => path);

/** Writes the commit's tests to the folder `hidden` in `dir`, and its other files to `solution`. */
export async function writeMaterial(repository: Repository, { commit, files }: Change, dir: string): Promise<void> {
  const gitDir = (await repository.ask('rev-parse', '--path-format=absolute', '--git-common-dir')).trim();
  const kept = files.filter((file) => !isDeleted(file));
  const folders = { hidden: kept.filter(isTestFile), solution: kept.filter((file) => !isTestFile(file)) };
  for (const [name, own] of Object.entries(folders)) {
    if (own.length === 0) continue;
    const extracted = await extractFiles({ gitDir, commit }, pathsOf(own).map(asBytePath), dir);
    removeFolder(join(extracted, '.git'));
    renameSync(extracted, join(dir, name));
  }
}

/** The task's keys for its solution. A folder cannot say that a file is deleted, so a command does that. */
export function solutionKeys({ files }: Change): { solution?: string; solution_run?: string[] } {
  const own = files.filter((file) => !isTestFile(file));
  const deleted = pathsOf(own.filter(isDeleted));
  if (deleted.length === 0) return { solution: 'solution' };
  if (deleted.length === own.length) return { solution_run: ['rm', '--', ...deleted] };
  return {
    solution: 'solution',
    solution_run: ['sh', '-c', 'rm -- "$@" && cp -RPf "$0"/. .', '{{task_dir}}/solution', ...deleted],
  };
}

/** The command, after removing the tests that the commit deletes: beside their new form they may not compile. */
export function withoutDeletedTests(run: readonly string[], { files }: Change): string[] {
  const deleted = pathsOf(files.filter(isTestFile).filter(isDeleted));
  return deleted.length === 0 ? [...run] : ['sh', '-c', `rm -f -- ${deleted.map(quote).join(' ')} && ${lineOf(run)}`];
}
