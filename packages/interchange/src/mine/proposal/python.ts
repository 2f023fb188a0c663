import { z } from '@bench/core/spi';
import { orUndefined } from '@bench/core/system';
import { join } from 'shlex';
import { parse } from 'smol-toml';
import { type ProjectFiles, type Proposer, pathsMatching } from './project.js';

const lists = z.record(z.string(), z.array(z.unknown())).default({}).catch({});
const names = z.record(z.string(), z.unknown()).optional();
const pyprojectSchema = z.object({
  'build-system': z.unknown().optional(),
  project: z.object({ 'optional-dependencies': lists }).optional(),
  'dependency-groups': lists,
  tool: z
    .object({
      poetry: z
        .object({
          'dev-dependencies': names,
          group: z.record(z.string(), z.object({ dependencies: names })).optional(),
        })
        .optional(),
    })
    .optional(),
});

type Pyproject = z.output<typeof pyprojectSchema>;

/** What projects call the packages that their tests need. The narrowest comes first. */
const FOR_TESTS = ['test', 'tests', 'testing', 'dev'];
const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'uv.lock'];
const REQUIREMENTS = /^([\w-]*requirements[\w.-]*|requirements\/[\w.-]+|tests?\/requirements)\.txt$/;

function groupOf(groups: Pyproject['dependency-groups'], name: string, callers: readonly string[] = []): string[] {
  return (groups[name] ?? []).flatMap((entry) => {
    const included = z.object({ 'include-group': z.string() }).safeParse(entry).data?.['include-group'];
    if (included === undefined) return typeof entry === 'string' ? [entry] : [];
    return callers.includes(included) ? [] : groupOf(groups, included, [name, ...callers]);
  });
}

/** The arguments of `pip install` for the project itself, in place, and for what its tests need. */
async function requirementsOf(files: ProjectFiles, pyproject: Pyproject): Promise<string[]> {
  const { paths } = files;
  const { project, tool, 'dependency-groups': groups } = pyproject;
  const setup = (await files.read('setup.py')) + (await files.read('setup.cfg'));
  const extras = setup.slice(Math.max(setup.indexOf('extras_require'), 0) || setup.length);
  const hasExtra = (name: string): boolean =>
    Boolean(project?.['optional-dependencies'][name]) ||
    new RegExp(`['"]${name}['"]\\s*:|^${name}\\s*=`, 'm').test(extras);
  const listsOf = (name: string): string[] =>
    pathsMatching(files, REQUIREMENTS).filter((path) => path.split(/[^a-z]+/).includes(name));
  const packagesOf = (name: string): string[] => {
    const { group, 'dev-dependencies': dev } = tool?.poetry ?? {};
    const inPoetry = Object.keys(group?.[name]?.dependencies ?? (name === 'dev' ? dev : undefined) ?? {});
    return [...groupOf(groups, name), ...inPoetry, ...listsOf(name).flatMap((path) => ['-r', path])];
  };
  const name = FOR_TESTS.find((one) => hasExtra(one) || packagesOf(one).length > 0);
  const isPackage = paths.has('setup.py') || Boolean(project ?? pyproject['build-system']);
  return [
    ...(isPackage ? ['-e', name && hasExtra(name) ? `.[${name}]` : '.'] : []),
    ...(!isPackage && paths.has('requirements.txt') ? ['-r', 'requirements.txt'] : []),
    ...(name ? packagesOf(name) : []),
  ];
}

export const pythonProposal: Proposer = async (files) => {
  const cacheKey = [...MANIFESTS.filter((name) => files.paths.has(name)), ...pathsMatching(files, REQUIREMENTS)];
  const [manifest] = cacheKey;
  if (!manifest) return undefined;
  const text = await files.read('pyproject.toml');
  const pyproject = orUndefined(() => pyprojectSchema.parse(parse(text))) ?? pyprojectSchema.parse({});
  // Without the option, one file that does not import would keep every other test from running.
  const common = {
    cacheKey,
    run: '.venv/bin/python -m pytest --continue-on-collection-errors',
    activate: '. .venv/bin/activate',
  };
  if (!files.paths.has('uv.lock')) {
    const install = join(['.venv/bin/pip', 'install', ...(await requirementsOf(files, pyproject)), 'pytest']);
    return { ...common, from: manifest, prepare: `python3 -m venv .venv && ${install}` };
  }
  const flagsFor = (flag: string, table: object = {}): string[] =>
    FOR_TESTS.filter((name) => name in table).flatMap((name) => [flag, name]);
  const extras = flagsFor('--extra', pyproject.project?.['optional-dependencies']);
  const sync = join(['uv', 'sync', '--frozen', ...extras, ...flagsFor('--group', pyproject['dependency-groups'])]);
  return { ...common, from: 'uv.lock', prepare: `${sync} && uv pip install pytest` };
};
