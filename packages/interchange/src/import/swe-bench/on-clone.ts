import { quote } from 'shlex';
import { Unimportable } from '../source-folder.js';
import { findClone, patchedTests } from './clone.js';
import { literal, type RowFacts, type Setting } from './setting.js';

const INSTALL_PYTHON = 'python3 -m venv .venv && .venv/bin/pip install -e . pytest';

export interface CloneOptions {
  repos: string;
  prepare?: string;
  run?: string;
}

/** A task on a local clone, at the row's base commit. */
export async function onClone(facts: RowFacts, options: CloneOptions): Promise<Setting> {
  const { row, paths, command } = facts;
  const clone = await findClone(options.repos, row);
  if (!command) throw new Unimportable('its tests are not those of pytest: give --run, and --prepare');
  const tests = await patchedTests(clone, facts);
  const deleted = paths.test_patch.filter((path) => !tests.has(path));
  const isPython = paths.test_patch.some((path) => path.endsWith('.py')) || !options.run;
  const install = options.prepare ?? (isPython ? INSTALL_PYTHON : undefined);
  // A workspace has no tags, from which setuptools-scm would learn the version.
  const version =
    isPython && /^\d+(\.\d+)*$/.test(row.version ?? '') ? [`export SETUPTOOLS_SCM_PRETEND_VERSION=${row.version}`] : [];
  const script = [
    ...(deleted.length > 0 ? [`rm -f -- ${literal(deleted.map(quote).join(' '))}`] : []),
    ...(isPython ? ['PATH="$PWD/.venv/bin:$PATH"'] : []),
    command.line,
  ];
  return {
    task: {
      workspace: { git: { repo: clone, ref: row.base_commit } },
      prepare: install ? { run: ['sh', '-c', [...version, install].join('\n')] } : undefined,
    },
    params: {
      run: ['sh', '-c', script.join('\n'), 'sh', ...command.args.map(literal)],
      files: tests.size > 0 ? 'hidden' : undefined,
    },
    protect: [],
    files: Object.fromEntries([...tests].map(([path, content]) => [`hidden/${path}`, content])),
  };
}
