import { z } from '@bench/core/spi';
import { tryParseJson } from '@bench/core/system';
import { quote } from 'shlex';
import { type ProjectFiles, type Proposer, pathsMatching } from './project.js';

const table = z.record(z.string(), z.string()).default({}).catch({});
const manifestSchema = z.object({
  scripts: table,
  dependencies: table,
  devDependencies: table,
  workspaces: z.unknown().optional(),
  packageManager: z.string().optional().catch(undefined),
});

type Manifest = z.output<typeof manifestSchema>;

const PNPM_BY_LOCK_FORMAT: Record<string, string> = { 5: '7', 6: '8' };
const INSTALLS =
  /^(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-(lock|workspace)\.yaml|\.npmrc|patches\/.*)$/;
const CALLS_SCRIPT = /^(?:(?:npm|pnpm|yarn) (?:run(?:-script)? )?(?:-s |--silent )?|node --run )([\w:.-]+)$/;
const CHECKS_STYLE =
  /^(npx )?(eslint|xo|standard|oxlint|oxfmt|biome|prettier|dprint|knip|publint|attw|tsd|size-limit|(vue-)?tsc\b.*--noEmit|tsgo\b.*--noEmit)\b/;
const RUNNERS = { vitest: 'npx vitest run', jest: 'npx jest', mocha: 'npx mocha' };

/** The commands that a script runs, with the scripts that it calls written out. */
function stepsOf(scripts: Record<string, string>, name: string, callers: readonly string[] = []): string[] {
  const lines = [scripts[`pre${name}`], scripts[name]].filter((line) => line !== undefined);
  return lines
    .flatMap((line) => (/\|\||;/.test(line) ? [line] : line.split(' && ')))
    .flatMap((step) => {
      const called = CALLS_SCRIPT.exec(step.trim())?.[1];
      const isKnown = called && Object.hasOwn(scripts, called) && ![name, ...callers].includes(called);
      return isKnown ? stepsOf(scripts, called, [name, ...callers]) : step.trim();
    });
}

/** The version of pnpm that the project asks for, or that its old lock file needs. Undefined when any will do. */
async function pnpmVersionOf(files: ProjectFiles, packageManager = ''): Promise<string | undefined> {
  const pinned = /^pnpm@(\d+\.\d+\.\d+(-[\w.]+)?)/.exec(packageManager)?.[1];
  const format = /^lockfileVersion: '?(\d+)/m.exec(await files.read('pnpm-lock.yaml'))?.[1];
  return pinned ?? PNPM_BY_LOCK_FORMAT[format ?? ''];
}

/** @param pnpm how to start it, in a project that uses it */
function testCommand({ scripts, dependencies, devDependencies }: Manifest, pnpm: string | undefined): string {
  const steps = /no test specified/.test(scripts.test ?? '') ? [] : stepsOf(scripts, 'test');
  // A linter in front of the tests would fail right work for its style, and a type check after them only takes time.
  const tests = steps.filter(
    (step, index) => !CHECKS_STYLE.test(step) && !(index > 0 && index === steps.length - 1 && /^tsc\b/.test(step)),
  );
  if (tests.length === 0) {
    const packages = { ...dependencies, ...devDependencies };
    return Object.entries(RUNNERS).find(([name]) => name in packages)?.[1] ?? 'node --test';
  }
  if (tests.length === steps.length) return `${pnpm ?? 'npm'} test`;
  return `${pnpm ? `${pnpm} exec sh` : 'npx'} -c ${quote(tests.join(' && '))}`;
}

export const nodeProposal: Proposer = async (files) => {
  const { paths } = files;
  const { data } = manifestSchema.safeParse(tryParseJson(await files.read('package.json')));
  if (!data) return undefined;
  const { dependencies, devDependencies, workspaces, packageManager } = data;
  const isPnpm = paths.has('pnpm-lock.yaml') || Boolean(packageManager?.startsWith('pnpm@'));
  const lock = (isPnpm ? ['pnpm-lock.yaml'] : ['package-lock.json', 'npm-shrinkwrap.json']).find((name) =>
    paths.has(name),
  );
  const isMonorepo = Boolean(workspaces) || paths.has('pnpm-workspace.yaml');
  const version = await pnpmVersionOf(files, packageManager);
  const pnpm = (npxFlag: string): string => (version ? `npx ${npxFlag} pnpm@${version}` : 'pnpm');
  const [locked, unlocked] = isPnpm
    ? [`${pnpm('--yes')} install --frozen-lockfile`, `${pnpm('--yes')} install`]
    : ['npm ci', 'npm install --no-package-lock'];
  const installs = isPnpm || isMonorepo || Object.keys({ ...dependencies, ...devDependencies }).length > 0;
  const manifests = isMonorepo ? /(^|\/)package\.json$/ : /^package\.json$/;
  return {
    from: lock ?? 'package.json',
    prepare: installs ? (lock ? locked : unlocked) : undefined,
    cacheKey: [...pathsMatching(files, manifests), ...pathsMatching(files, INSTALLS)],
    run: testCommand(data, isPnpm ? pnpm('--offline') : undefined),
  };
};
