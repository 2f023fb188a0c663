import type { Row } from './rows.js';
import type { TestLists } from './test-ids.js';

/** SWE-bench gives a runner each file of the test patch that does not end like this. */
const DATA_FILE = /\.(json|png|csv|txt|md|jpe?g|pkl|ya?ml|toml)$/;

/** A line of shell, and the arguments that it gets as `"$@"`. */
export interface TestCommand {
  line: string;
  args: string[];
  /** The files of a runner that is part of the repository, which the agent could edit. */
  runnerFiles?: string[];
}

/**
 * The command that the user gave, or else SWE-bench's own for pytest, Django or SymPy. Undefined for any other.
 * @param changed the files of the test patch
 */
export function testCommandOf(row: Row, lists: TestLists, changed: string[], given?: string): TestCommand | undefined {
  const ids = [...lists.fail_to_pass, ...lists.pass_to_pass];
  const listed = [...new Set(ids.flatMap((id) => /^([^[\s]+?\.py)::/.exec(id)?.[1] ?? []))];
  const files = (listed.length > 0 ? listed : changed.filter((path) => !DATA_FILE.test(path))).map((path) =>
    path.startsWith('-') ? `./${path}` : path,
  );
  if (given) return { line: given, args: files };
  if (listed.length > 0) return { line: 'python -m pytest -rA "$@"', args: files };

  const modules = files.filter((path) => path.endsWith('.py'));
  if (row.repo === 'django/django') {
    const inOneProcess = row.version === '1.9' ? '' : ' --parallel 1';
    return {
      line: `LC_ALL=C.UTF-8 python tests/runtests.py --verbosity 2 --settings=test_sqlite${inOneProcess} "$@"`,
      args: modules.map((path) => path.replace(/^tests\/|\.py$/g, '').replaceAll('/', '.')),
    };
  }
  if (row.repo === 'sympy/sympy') {
    return {
      line: 'PYTHONWARNINGS=ignore::UserWarning,ignore::SyntaxWarning python bin/test -C --verbose "$@"',
      args: modules,
      runnerFiles: ['bin/test', 'sympy/testing/runtests.py', 'sympy/utilities/runtests.py'],
    };
  }
  return undefined;
}
