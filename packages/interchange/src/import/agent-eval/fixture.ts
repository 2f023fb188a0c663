import { basename } from 'node:path';
import type { TaskInput } from '@bench/core';
import { z } from '@bench/core/spi';
import type { Converted, FileContent, Note } from '../../conversion/conversion.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { copiesOf, filesIn, jsonOf, textOf, Unimportable } from '../source-folder.js';
import { yamlFile } from '../task-file.js';
import { INSTALL_RUNNER, REPORT } from '../test-runner.js';
import type { ExperimentRules } from './experiments.js';
import { CONTEXT_FOLDER, disableTests, type SortedTests } from './transcript-tests.js';
import { runnerPackages, STAND_INS, VITEST_COMMAND, VITEST_VERSION, vitestConfig } from './vitest.js';

export const PROMPT = 'PROMPT.md';

// As in agent-eval 2.2: these names match at any depth, and EVAL.tsx wins over EVAL.ts.
const EVAL_FILES = ['EVAL.tsx', 'EVAL.ts'];
const NEVER_GIVEN = [
  '.git',
  '.next',
  'node_modules',
  '.DS_Store',
  'build',
  'dist',
  'pnpm-lock.yaml',
  'package-lock.json',
];

/** As agent-eval does, it commits the fixture and then installs its packages, with their scripts and its own. */
const PREPARE = `git init --quiet --initial-branch=main
git config user.name agent
git config user.email agent@bench.invalid
git add --all
git commit --quiet --message=Start
npm install --prefix . --include=dev --no-audit --no-fund
${INSTALL_RUNNER}`;

const texts = z.record(z.string(), z.string()).default({});
const manifestSchema = z.object({
  type: z.literal('module'),
  dependencies: texts,
  devDependencies: texts,
  optionalDependencies: texts,
});

export function convertFixture(dir: string, name: string, rules: ExperimentRules): Converted {
  const paths = filesIn(dir, (entry) => NEVER_GIVEN.includes(entry) || entry.endsWith('.log'));
  const evalFile = EVAL_FILES.find((file) => paths.includes(file));
  if (!evalFile) throw new Unimportable('it has neither EVAL.ts nor EVAL.tsx');
  const prompt = textOf(dir, PROMPT);
  if (!prompt.trim()) throw new Unimportable(`${PROMPT} is empty`);
  const manifest = jsonOf(dir, 'package.json', manifestSchema);
  const ranges = { ...manifest.optionalDependencies, ...manifest.dependencies, ...manifest.devDependencies };
  const tests = disableTests(evalFile, textOf(dir, evalFile));
  if (tests.off.length > 0 && tests.kept === 0) {
    throw new Unimportable(`every test in ${evalFile} needs agent-eval's judge or its record of the agent`);
  }

  const id = taskIdOf(name);
  const notes = [...testNotes(evalFile, tests), ...versionNotes(ranges.vitest), ...rules.notes];
  const task: TaskInput = {
    id,
    suite: name.includes('/') ? name.split('/')[0] : undefined,
    prompt_file: 'prompt.md',
    workspace: { template: 'workspace' },
    // No cache_key, since an install script may write files from any part of the fixture, as `nuxt prepare` does.
    prepare: { run: ['sh', '-ec', PREPARE, 'sh', ...runnerPackages(tests.text, ranges)] },
    // agent-eval's sandboxes reach the internet, and both agents and EVAL files install packages there.
    network: 'open',
    evaluation: [
      // `protect: false` keeps the agent's edits, since an eval may ask it to write tests or their configuration.
      { name: 'command', params: { run: VITEST_COMMAND, files: 'hidden', junit: REPORT, protect: false } },
      ...rules.scripts.map((script) => ({ name: 'command', params: { run: ['npm', 'run', script] } })),
    ],
  };
  const hidden = paths.filter((path) => [PROMPT, ...EVAL_FILES].includes(basename(path)));
  const given = paths.filter((path) => !hidden.includes(path));
  const files: Record<string, FileContent> = {
    ...copiesOf(dir, given, `${id}/workspace`),
    ...copiesOf(dir, hidden, `${id}/hidden`),
    [`${id}/task.yaml`]: yamlFile(task, `the agent-eval fixture ${name}`, notes),
    [`${id}/prompt.md`]: { text: prompt },
    [`${id}/vitest.config.mjs`]: { text: vitestConfig(evalFile, tests.needsAgentEval) },
    [`${id}/hidden/${evalFile}`]: { text: tests.text },
    // agent-eval also overwrites the fixture's own .gitignore.
    [`${id}/workspace/.gitignore`]: { text: `node_modules/\n${CONTEXT_FOLDER}/\n` },
  };
  for (const [path, text] of tests.needsAgentEval ? Object.entries(STAND_INS) : []) {
    files[`${id}/hidden/${path}`] = { text };
  }
  return { path: id, source: dir, files, notes };
}

function testNotes(evalFile: string, { needsAgentEval, off }: SortedTests): Note[] {
  const needed = `agent-eval's matchers or ${CONTEXT_FOLDER}/results.json`;
  const messages = off.map((title) => `the test ${title} is turned off, since it needs ${needed}`);
  if (needsAgentEval && off.length === 0) messages.push(`${evalFile} names ${needed}, and gets empty stand-ins`);
  return messages.map((message) => ({ message, grading: true }));
}

function versionNotes(vitest: string | undefined): Note[] {
  if (!vitest || /\d+/.exec(vitest)?.[0] === VITEST_VERSION.split('.')[0]) return [];
  return [{ message: `Vitest ${VITEST_VERSION} grades it, where package.json has ${vitest}`, grading: false }];
}
