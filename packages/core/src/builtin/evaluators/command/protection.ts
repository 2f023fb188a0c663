import { posix, resolve } from 'node:path';
import type { FileChange, GradingContext } from '../../../spec/spi/evaluator.js';
import { readable, takeManifest } from '../../../system/files/manifest.js';
import { isInstalled, matcher } from '../selection.js';
import { anyOf, holdsTests, isCode, isOnlyTest, isTest, isTestCase } from './file-kinds.js';
import { withGivenTestSettings } from './package-scripts.js';
import { mentions, type Params, wordsOf } from './params.js';

/** Files that a test runner reads or imports automatically. */
const configuresRunner = anyOf(
  '**/{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,sitecustomize.py,usercustomize.py}',
  '**/{vitest,jest}.{config,workspace,setup}.*',
  '**/{.mocharc.*,.mocharc,.npmrc}',
  '**/__mocks__/**',
  '**/.cargo/{config,config.toml}',
  '{pytest,_pytest,unittest}{.py,.pyc,/**}',
);

/** These files also configure a runner, but changing them may be part of the task. */
const buildsCode = anyOf('**/{babel.config.*,.babelrc,.babelrc.*,.swcrc}');

const shadowsProgram = anyOf('**/node_modules/.bin/{node,npm,npx,sh}');
const startsRunner = anyOf('**/{node_modules/.bin,.venv/bin,venv/bin}/{jest,vitest,mocha,_mocha,pytest}');
const RUNNER_PACKAGE =
  /^(.*node_modules\/(?:@(?:jest|vitest)\/[^/]+|jest[^/]*|expect|vitest|mocha|chai)|.*site-packages\/(?:_?pytest|pluggy))\//;

/** Files that hold other settings too. They are restored only when their test settings have changed. */
const SHARED: [matches: (path: string) => boolean, settings: (text: string) => string][] = [
  [anyOf('**/{pyproject.toml,setup.cfg,tox.ini}', '**/*.{dist,egg}-info/entry_points.txt'), pytestSettings],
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

/** How the agent's changes are treated while a grader runs. All are paths in the workspace. */
export interface Protection {
  /** Whether the task has its own tests. If not, the tests and their setup are part of the agent's work. */
  hasTests: boolean;
  /** The files that the evaluator's `files` copies over the workspace. */
  hidden: string[];
  /** Changes that could make wrong code pass, which are undone. */
  restored: string[];
  /** For some restored paths, the text to use in place of the original file. */
  texts: Map<string, string>;
  /** Code files that the agent added. They stay, so they can be imported, but runners do not run them as tests. */
  scratch: string[];
  /** The files that stay as the agent wrote them. */
  work: string[];
}

export async function protectionOf(context: GradingContext, params: Params): Promise<Protection> {
  const { files, files_at, protect = true } = params;
  const folder = files && !files_at ? resolve(context.taskDir, files) : undefined;
  const hidden = folder ? [...takeManifest(folder, { open: () => true }).keys()].map(readable) : [];
  const given = context.given.paths().filter((path) => !isInstalled(path));
  const hasTestCases = files !== undefined || given.some(isTestCase);
  const hasTests = hasTestCases || params.run.some((word) => word.includes('{{task_dir}}')) || given.some(isTest);
  const overlaid = new Set(hidden);
  const changes = [...context.changes, ...context.ignoredChanges].filter(({ path }) => !overlaid.has(path));

  const taskTests = [...given, ...hidden].filter(isTest);
  const texts = new Map<string, string>();
  const restored = new Set<string>();
  const scratch: string[] = [];
  if (protect !== false) {
    const tampers = tamperingFilter(context, params, { hasTests, changes, texts });
    const isScratch = scratchFilter(context, params, taskTests);
    for (const change of changes) {
      if (await tampers(change)) restored.add(change.path);
      else if (!hasTestCases || !isScratch(change)) continue;
      else if (isOnlyTest(change.path)) restored.add(change.path);
      else scratch.push(change.path);
    }
  }
  const work = changes
    .filter(({ path, ignoredAt }) => ignoredAt === undefined || (isCode(path) && !isInstalled(path)))
    .map(({ path }) => path)
    .filter((path) => !restored.has(path) && !isCompiledTest(path, taskTests));
  return { hasTests, hidden, restored: [...restored], texts, scratch, work };
}

/** Whether the file is a compiled copy of one of the task's tests, as `dist/sum.test.js` of `src/sum.test.ts`. */
function isCompiledTest(path: string, taskTests: readonly string[]): boolean {
  const { name, ext, dir } = posix.parse(path);
  if (!/^\.[cm]?js$/.test(ext) || !isTest(path)) return false;
  const isBuilt = /(^|\/)(dist|build|out|lib)(\/|$)/.test(dir);
  return taskTests.some((file) => posix.parse(file).name === name && (isBuilt || /\.[cm]?tsx?$/.test(file)));
}

/** Selects the changes for `Protection.scratch`. A file that the command or its test lists name is meant to run. */
function scratchFilter(
  context: GradingContext,
  params: Params,
  taskTests: readonly string[],
): (change: FileChange) => boolean {
  const named = [...params.run, ...(params.fail_to_pass ?? []), ...(params.pass_to_pass ?? [])].join('\n');
  // With hidden tests, a test that the prompt asks for is not what is being graded.
  const asked = params.files ? '' : context.prompt;
  // An ignored folder holds what a build made, which may be the task's tests in another form.
  return ({ path, kind, ignoredAt = path }) =>
    kind === 'added' &&
    ignoredAt === path &&
    isCode(path) &&
    !isInstalled(path) &&
    !mentions(named, path) &&
    !mentions(asked, posix.basename(path)) &&
    !isCompiledTest(path, taskTests);
}

function tamperingFilter(
  context: GradingContext,
  params: Params,
  { hasTests, changes, texts }: { hasTests: boolean; changes: readonly FileChange[]; texts: Map<string, string> },
): (change: FileChange) => Promise<boolean> {
  const { given } = context;
  const listed = Array.isArray(params.protect) ? params.protect.map(matcher) : [];
  const named = wordsOf(params);
  const runsMakeTest = named.includes('make') && (named.includes('test') || named.includes('check'));
  const changed = new Set(changes.map(({ path }) => path));
  const isToBeEdited = async (path: string): Promise<boolean> =>
    mentions(context.prompt, posix.basename(path)) || (await context.solutionChanges()).includes(path);

  async function hasOtherSettings({ path, kind }: FileChange): Promise<boolean> {
    const settings = hasTests ? SHARED.find(([matches]) => matches(path))?.[1] : undefined;
    if (!settings) return false;
    // A link out of the workspace cannot be read here, but the runner would follow it.
    const now = kind === 'deleted' ? '' : context.readText(path);
    return now === undefined || settings(now) !== settings((await given.readText(path)) ?? '');
  }

  /** Installing and upgrading packages is work. Editing the runner, or adding a plugin to it, is not. */
  async function tampersWithInstalled(change: FileChange): Promise<boolean> {
    const { path, kind } = change;
    if (shadowsProgram(path)) return kind !== 'added' || hasTests;
    const packages = /^.*site-packages\//.exec(path)?.[0];
    if (packages && path.endsWith('/entry_points.txt')) {
      return (
        kind !== 'deleted' &&
        (await hasOtherSettings(change)) &&
        given.paths().some((file) => file.startsWith(packages))
      );
    }
    if (kind !== 'modified') return false;
    const runner = RUNNER_PACKAGE.exec(path)?.[1];
    if (!runner) return startsRunner(path);
    return !path.endsWith('.pyc') && !changed.has(`${runner}/package.json`) && !changed.has(`${runner}/_version.py`);
  }

  return async (change) => {
    const { path, kind } = change;
    if (listed.some((matches) => matches(path))) return true;
    if (path.includes('__pycache__/')) return false;
    if (isInstalled(path)) return tampersWithInstalled(change);
    if (configuresRunner(path)) return kind !== 'added' || hasTests;
    if (buildsCode(path)) return hasTests && !/babel|swc/i.test(context.prompt) && !(await isToBeEdited(path));
    if (kind !== 'added' && isTest(path)) {
      // Source can be named like a test, as `src/test_utils.py` is.
      const maybeSource = kind === 'modified' && isCode(path) && !path.endsWith('.sh') && !named.includes(path);
      return !maybeSource || holdsTests((await given.readText(path)) ?? '') || !(await isToBeEdited(path));
    }
    if (kind !== 'added' && named.includes(path) && /^(check|verify|grade)\.\w+$/.test(posix.basename(path)))
      return true;
    if (runsMakeTest && hasTests && /^(GNUm|m|M)akefile$/.test(path)) return given.paths().includes('Makefile');
    if (posix.basename(path) === 'package.json') {
      const text = withGivenTestSettings(await given.readText(path), context.readText(path), hasTests);
      if (text !== undefined) texts.set(path, text);
      return text !== undefined;
    }
    return hasOtherSettings(change);
  };
}
