import { posix } from 'node:path';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { isInstalled } from '../selection.js';
import { anyOf, isCode, isTest, isTestCase } from './file-kinds.js';
import { isTool, missingItems } from './missing.js';
import { mentions, type Params, wordsOf } from './params.js';
import type { CommandRun } from './run.js';

const isSetup = anyOf('**/conftest.py', '**/{setup,setupTests,*.setup,test-setup,setup-tests}.{js,mjs,cjs,ts,mts,tsx}');

/**
 * Explains a run in which no test could be loaded. If the tests cannot import the agent's code, the agent has failed.
 * Otherwise the task's test setup is broken.
 * @returns what is wrong with the setup, or undefined when it is not at fault
 */
export function brokenSetup(context: GradingContext, params: Params, run: CommandRun): string | undefined {
  const { report, protection } = run;
  if (report.tests.length > 0 || report.unloaded.length === 0) return undefined;
  const imports = missingItems(run, context.workspace, params).filter(({ kind }) => kind === 'import');
  const library = imports.find(isTool);
  if (library) return `${library.name} is not installed`;

  const stemOf = (path: string): string => posix.parse(path).name;
  const unasked = imports.filter(({ name }) => !mentions(context.prompt, stemOf(name)));
  const absentTest = protection.hasTests && unasked.find(({ name }) => wordsOf(params).includes(name));
  if (absentTest) return `there is no test module ${absentTest.name}`;

  const output = `${run.stdout}\n${run.stderr}`;
  const files = [...context.given.paths(), ...protection.hidden].filter((path) => isCode(path) && !isInstalled(path));
  const setup = files.find((path) => isSetup(path) && !protection.work.includes(path) && output.includes(path));
  if (!setup || unasked.length < imports.length) return undefined;
  const sources = [...files, ...protection.work].filter((path) => !isTest(path) && !isSetup(path));
  const isImportedByTests = (name: string): boolean =>
    files.some((path) => isTestCase(path) && mentions(context.readText(path) ?? '', stemOf(name)));
  // Remove the paths of test files and of the runner's own code, which may contain a source file's name by chance.
  const said = report.unloaded.reduce(
    (text, unit) => text.replaceAll(unit, ''),
    output.replace(/^.*(node_modules|site-packages|node:).*$/gm, ''),
  );
  const concernsWork =
    sources.some((path) => mentions(said, stemOf(path))) || imports.some(({ name }) => isImportedByTests(name));
  return concernsWork ? undefined : `${setup} does not load`;
}
