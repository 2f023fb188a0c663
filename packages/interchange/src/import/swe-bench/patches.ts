import { runGit } from '@bench/core/system';
import { Unimportable } from '../source-folder.js';
import type { Row } from './rows.js';

export type PatchField = 'patch' | 'test_patch';

/** Inside a repository, `git apply` would take a patch's paths from that repository's top. */
const NO_REPOSITORY = { GIT_DIR: '/dev/null' };

/**
 * Runs `git apply` on the plain files of a folder, and returns what it printed.
 * @throws Unimportable
 */
export async function applyPatch(dir: string, row: Row, field: PatchField, flags: string[] = []): Promise<string> {
  if (row[field] === '') return '';
  const { exitCode, stdout, error } = await runGit(dir, ['apply', '--whitespace=nowarn', ...flags], {
    input: row[field],
    env: NO_REPOSITORY,
  });
  if (exitCode !== 0) throw new Unimportable(`its ${field} does not apply: ${error}`);
  return new TextDecoder().decode(stdout);
}

/** The paths that a patch changes, with both names of a renamed file. */
export async function pathsIn(row: Row, field: PatchField): Promise<string[]> {
  const directions = /^rename from /m.test(row[field]) ? [[], ['--reverse']] : [[]];
  const lists = await Promise.all(
    directions.map((flags) => applyPatch('/', row, field, ['--numstat', '-z', ...flags])),
  );
  const paths = lists.flatMap((list) =>
    list
      .split('\0')
      .filter(Boolean)
      .map((entry) => entry.replace(/^\S+\t\S+\t/, '')),
  );
  const outside = paths.find((path) => /^\/|(^|\/)\.(\.|git)?(\/|$)/i.test(path));
  if (outside) throw new Unimportable(`its ${field} changes ${outside}, which is no file of the repository`);
  return [...new Set(paths)];
}
