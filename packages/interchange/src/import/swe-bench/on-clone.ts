import { quote } from 'shlex';
import { lineOf } from '../../mine/command.js';
import { commandsAt } from '../../mine/commands.js';
import { Unimportable } from '../source-folder.js';
import { findClone, patchedTests } from './clone.js';
import { literal, type RowFacts, type Setting } from './setting.js';

/**
 * A task on a local clone, at the row's base commit. What neither the user nor SWE-bench says about its commands is
 * read from the project's files, as `bench mine` does.
 */
export async function onClone(facts: RowFacts, repos: string, givenPrepare: string | undefined): Promise<Setting> {
  const { row, paths, command } = facts;
  const clone = await findClone(repos, row);
  const tests = await patchedTests(clone, facts);
  const proposed = await commandsAt(clone, row.base_commit, paths.test_patch, {});
  const line = command?.line ?? (proposed && lineOf(proposed.run));
  if (!line) throw new Unimportable("the project's files do not say how to test it: give --run, and --prepare");
  const install = givenPrepare ?? (proposed?.prepare && lineOf(proposed.prepare.run));

  const deleted = paths.test_patch.filter((path) => !tests.has(path));
  const script = [
    ...(deleted.length > 0 ? [`rm -f -- ${literal(deleted.map(quote).join(' '))}`] : []),
    'PATH="$PWD/.venv/bin:$PATH"',
    line,
  ];
  // A workspace has no tags, from which setuptools-scm would learn the version.
  const isPython = paths.test_patch.some((path) => path.endsWith('.py'));
  const version =
    isPython && /^\d+(\.\d+)*$/.test(row.version ?? '') ? ['env', `SETUPTOOLS_SCM_PRETEND_VERSION=${row.version}`] : [];
  return {
    task: {
      // Said outright, since a default of `worktree: true` would show the agent the fix.
      workspace: { git: { repo: clone.dir, ref: row.base_commit, worktree: false } },
      // With no cache key, since many of these projects compile their own code as they are installed.
      prepare: install ? { run: [...version, 'sh', '-c', install] } : undefined,
    },
    params: {
      run: ['sh', '-c', script.join('; '), 'sh', ...(command?.args ?? []).map(literal)],
      files: tests.size > 0 ? 'hidden' : undefined,
    },
    protect: [],
    files: Object.fromEntries([...tests].map(([path, content]) => [`hidden/${path}`, content])),
  };
}
