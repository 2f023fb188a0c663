import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isReferenced } from '@babel/types';
import { z } from '@bench/core/spi';
import type { Note } from '../../conversion/conversion.js';
import { type Edit, edited, headOf, nodePathsIn } from '../script-source.js';
import { jsonOf } from '../source-folder.js';
import { INSTALL_RUNNER, REPORT, RUNNER_FOLDER } from '../test-runner.js';
import { fileArguments, type Language } from './language.js';

// scripts/install/importers.sh has these versions too.
const PACKAGES = ['jest@29.7.0', '@exercism/babel-preset-javascript@0.2.1'];

const GRADER = `// Runs hidden/ on a copy of the solution files. Nothing else in the workspace has a say.
import { cpSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const list = { type: 'string', multiple: true };
const { values } = parseArgs({ options: { solution: list, test: list } });
const packages = join(homedir(), '${RUNNER_FOLDER}/node_modules');
const require = createRequire(join(packages, 'jest/package.json'));

// Jest takes plugins from the folders above, and the agent could write to TMPDIR.
const stage = realpathSync(mkdtempSync('/tmp/bench-grade-'));
process.on('exit', () => rmSync(stage, { recursive: true, force: true }));
const rootDir = join(stage, 'exercise');
cpSync(join(import.meta.dirname, 'hidden'), rootDir, { recursive: true });
for (const file of values.solution) {
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) cpSync(realpathSync(file), join(rootDir, file));
}
const report = resolve('${REPORT}');
process.chdir(rootDir);

const babel = { babelrc: false, configFile: false, presets: [require.resolve('@exercism/babel-preset-javascript')] };
const config = {
  rootDir,
  cacheDirectory: join(stage, 'cache'),
  modulePaths: [packages],
  testRegex: '.',
  transform: { '[.][cm]?js$': [require.resolve('babel-jest'), babel] },
};
const options = { config: JSON.stringify(config), runInBand: true, runTestsByPath: true, watchman: false, ci: true };
const { results } = await require('jest').runCLI({ ...options, _: values.test }, [rootDir]);

// Every test was enabled, so one that did not run was stopped by the solution.
const cases = results.testResults
  .flatMap((file) => file.testResults)
  .filter(({ status }) => status !== 'todo')
  .map(({ status }) => (status === 'passed' ? '<testcase/>' : '<testcase><failure/></testcase>'));
writeFileSync(report, \`<testsuite>\${cases.join('')}</testsuite>\`);
process.stderr.write('', () => process.exit(results.success ? 0 : 1));
`;

/** The new names need no import: Jest has them as globals too. */
function enableTests(path: string, source: string): string {
  const edits = nodePathsIn(path, source).flatMap(({ node, ancestors: [parent, grandparent] }): Edit[] => {
    if (node.type === 'Identifier') {
      const name = /^x(test|it|describe)$/.exec(node.name)?.[1];
      const isUse = parent && parent.type !== 'ObjectProperty' && isReferenced(node, parent, grandparent);
      return name && isUse ? [{ node, text: name }] : [];
    }
    if (node.type !== 'MemberExpression' || node.computed || node.property.type !== 'Identifier') return [];
    const head = headOf(node);
    const isMark = ['skip', 'only'].includes(node.property.name);
    if (!isMark || head.type !== 'Identifier' || !/^(test|it|describe)$/.test(head.name)) return [];
    return [{ node, text: source.slice(node.object.start ?? 0, node.object.end ?? 0) }];
  });
  return edited(source, edits);
}

const manifestSchema = z.object({ dependencies: z.record(z.string(), z.string()).default({}) });

function notes(exercise: string): Note[] {
  if (!existsSync(join(exercise, 'package.json'))) return [];
  const names = Object.keys(jsonOf(exercise, 'package.json', manifestSchema).dependencies);
  const message = `the tests run without the dependencies in package.json: ${names.join(', ')}`;
  return names.length > 0 ? [{ message, grading: true }] : [];
}

export const javascript: Language = {
  name: 'javascript',
  testFile: /\.(spec|test)\.[cm]?js$/,
  enableTests,
  graderOf: (exercise) => ({
    run: ['node', '{{task_dir}}/grade.mjs', ...fileArguments(exercise)],
    junit: REPORT,
    files: { 'grade.mjs': GRADER },
    prepare: { run: ['sh', '-ec', INSTALL_RUNNER, 'sh', ...PACKAGES], cache_key: [] },
    notes: notes(exercise.dir),
  }),
};
