import { z } from '@bench/core/spi';
import { tryParseJson } from '@bench/core/system';
import { quote } from 'shlex';
import { type Proposer, pathsMatching } from './project.js';

const table = z.record(z.string(), z.string()).default({}).catch({});
const manifestSchema = z.object({
  scripts: table,
  dependencies: table,
  devDependencies: table,
  workspaces: z.unknown().optional(),
  packageManager: z.string().optional().catch(undefined),
});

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

export const nodeProposal: Proposer = async (files) => {
  const { paths } = files;
  const { data } = manifestSchema.safeParse(tryParseJson(await files.read('package.json')));
  if (!data) return undefined;
  const { scripts, dependencies, devDependencies, workspaces, packageManager } = data;
  const packages = { ...dependencies, ...devDependencies };
  const isPnpm = paths.has('pnpm-lock.yaml') || Boolean(packageManager?.startsWith('pnpm@'));
  const lock = (isPnpm ? ['pnpm-lock.yaml'] : ['package-lock.json', 'npm-shrinkwrap.json']).find((name) =>
    paths.has(name),
  );
  const isMonorepo = Boolean(workspaces) || paths.has('pnpm-workspace.yaml');
  const [locked, unlocked] = isPnpm
    ? ['pnpm install --frozen-lockfile', 'pnpm install']
    : ['npm ci', 'npm install --no-package-lock'];

  // A linter in front of the tests would fail right work for its style, so such steps are left out.
  const steps = /no test specified/.test(scripts.test ?? '') ? [] : stepsOf(scripts, 'test');
  const tests = steps.filter((step) => !CHECKS_STYLE.test(step));
  const runner = Object.entries(RUNNERS).find(([name]) => name in packages)?.[1] ?? 'node --test';
  const inPackage = `${isPnpm ? 'pnpm exec sh' : 'npx'} -c ${quote(tests.join(' && '))}`;
  return {
    from: lock ?? 'package.json',
    prepare: Object.keys(packages).length > 0 || isMonorepo ? (lock ? locked : unlocked) : undefined,
    cacheKey: [
      ...pathsMatching(files, isMonorepo ? /(^|\/)package\.json$/ : /^package\.json$/),
      ...pathsMatching(files, INSTALLS),
    ],
    run: tests.length === 0 ? runner : tests.length < steps.length ? inPackage : `${isPnpm ? 'pnpm' : 'npm'} test`,
  };
};
