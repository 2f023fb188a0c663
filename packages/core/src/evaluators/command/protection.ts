import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { FileChange, GradingContext } from '../../spi/evaluator.js';
import { isInstalled, matcher } from '../selection.js';
import { withGivenTestSettings } from './package-scripts.js';

const anyOf = (...globs: string[]) => picomatch(globs, { dot: true });

const TEST_CASES = [
  '**/*.{test,spec}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}',
  '**/*_spec.rb',
  '**/test_*.py',
  '**/*_test.*',
  '**/*-test.*js',
  '**/test-*.*js',
  '**/{test,tests}.{js,mjs,cjs,ts,py}',
];
const isTestCase = anyOf(...TEST_CASES);
const isTest = anyOf(
  ...TEST_CASES,
  '**/{test,tests,__tests__,__snapshots__}/**',
  '**/{test,tests,run_tests,run-tests}.sh',
);

/** What a runner obeys or imports without being told to. */
const steersRunner = anyOf(
  '**/{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,sitecustomize.py,usercustomize.py}',
  '**/{vitest,jest}.{config,workspace,setup}.*',
  '**/{.mocharc.*,.mocharc,.npmrc}',
  '{pytest,_pytest,unittest}{.py,.pyc,/**}',
  'node_modules/.bin/{node,npm,npx,sh}',
);

/** Files with other jobs too. They are put back only when their settings for tests differ. */
const SHARED: [matches: (path: string) => boolean, settings: (text: string) => string][] = [
  [anyOf('**/{pyproject.toml,setup.cfg,tox.ini}'), pytestSettings],
  [anyOf('**/vite.config.*'), (text) => (/\btest['"]?\s*:/.test(text) ? text : '')],
];

function pytestSettings(text: string): string {
  let inside = false;
  const lines = text.split('\n').filter((line) => {
    if (/^\s*\[/.test(line)) inside = line.includes('pytest');
    return inside || /ini_options|addopts/.test(line);
  });
  return lines.join('\n').trim();
}

interface Request {
  run: readonly string[];
  files?: string;
  protect?: boolean | readonly string[];
}

/** The agent's changes that could make the command pass wrong code, and the texts that replace some of them. */
export async function findTampering(
  context: GradingContext,
  { run, files, protect = true }: Request,
): Promise<{ paths: string[]; texts: Map<string, string> }> {
  const texts = new Map<string, string>();
  if (protect === false || context.changes.length === 0) return { paths: [], texts };
  const { changes, given } = context;
  const listed = protect === true ? [] : protect.map(matcher);
  const isListed = (path: string): boolean => listed.some((matches) => matches(path));
  const named = run.flatMap((word) => word.split(/[\s;&|]+/)).map((word) => posix.normalize(word));
  const hasHiddenTests = files !== undefined || run.some((word) => word.includes('{{task_dir}}'));
  // Otherwise the tests are the agent's work, and so is how they are set up.
  const hasTests = hasHiddenTests || given.paths().some((path) => !isInstalled(path) && isTest(path));
  const runsMakeTest = named.includes('make') && (named.includes('test') || named.includes('check'));

  const tampers = async ({ path, kind }: FileChange): Promise<boolean> => {
    if (isListed(path)) return true;
    if (isInstalled(path) && !path.startsWith('node_modules/.bin/')) return false;
    if (steersRunner(path)) return kind !== 'added' || hasTests;
    if (kind === 'added' && files !== undefined && isTestCase(path) && !named.includes(path)) return true;
    if (kind !== 'added' && isTest(path)) return true;
    if (kind !== 'added' && named.includes(path) && /^(check|verify|grade)\.\w+$/.test(posix.basename(path)))
      return true;
    if (runsMakeTest && hasTests && /^(GNUm|m|M)akefile$/.test(path)) return given.paths().includes('Makefile');
    if (posix.basename(path) === 'package.json') {
      const text = withGivenTestSettings(await given.readText(path), context.readText(path));
      if (text !== undefined) texts.set(path, text);
      return text !== undefined;
    }
    const settings = hasTests ? SHARED.find(([matches]) => matches(path))?.[1] : undefined;
    if (!settings) return false;
    // A link out of the workspace cannot be read here, but the runner would follow it.
    const now = kind === 'deleted' ? '' : context.readText(path);
    return now === undefined || settings(now) !== settings((await given.readText(path)) ?? '');
  };

  const paths: string[] = [];
  for (const change of changes) if (await tampers(change)) paths.push(change.path);
  return { paths, texts };
}
