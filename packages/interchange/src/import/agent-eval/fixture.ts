import { basename } from 'node:path';
import type { TaskInput } from '@bench/core';
import { z } from '@bench/core/spi';
import type { Converted, FileContent, Note } from '../../conversion/conversion.js';
import { copiesOf, filesIn, jsonOf, textOf, Unimportable } from '../source-folder.js';
import { taskIdOf, yamlFile } from '../task-file.js';
import { REPORT, type TestRunner } from '../test-runner.js';
import type { ExperimentRules } from './experiments.js';
import { CONTEXT_FOLDER, disableTests, type SortedTests } from './transcript-tests.js';
import { runnerFor, STAND_INS, setupHook, VITEST_VERSION, vitestCommand, vitestConfig } from './vitest.js';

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
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];

const texts = z.record(z.string(), z.string()).default({});
const manifestSchema = z.object({
  type: z.literal('module'),
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  optionalDependencies: texts,
});

interface Fixture extends Converted {
  runner: TestRunner;
  hasPackages: boolean;
}

export function convertFixture(dir: string, name: string, rules: ExperimentRules): Fixture {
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
  const runner = runnerFor(tests.text, ranges);
  const hasPackages = Object.keys(ranges).length > 0;
  const notes = [...testNotes(evalFile, tests), ...manifestNotes(manifest.scripts, ranges.vitest), ...rules.notes];
  const task: TaskInput = {
    id,
    suite: name.includes('/') ? name.split('/')[0] : undefined,
    prompt_file: 'prompt.md',
    workspace: { template: 'workspace' },
    setup: 'setup.mjs',
    // agent-eval's sandboxes reach the internet, and both agents and EVAL files install packages there.
    network: 'open',
    evaluation: [
      // `protect: false` keeps the agent's edits, since an eval may ask it to write tests or their configuration.
      { name: 'command', params: { run: vitestCommand(runner), files: 'hidden', junit: REPORT, protect: false } },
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
    [`${id}/setup.mjs`]: { text: setupHook(runner, hasPackages) },
    [`${id}/vitest.config.mjs`]: { text: vitestConfig(evalFile, tests.needsAgentEval) },
    [`${id}/hidden/${evalFile}`]: { text: tests.text },
    // agent-eval also overwrites the fixture's own .gitignore.
    [`${id}/workspace/.gitignore`]: { text: `node_modules/\n${CONTEXT_FOLDER}/\n` },
  };
  for (const [path, text] of tests.needsAgentEval ? Object.entries(STAND_INS) : []) {
    files[`${id}/hidden/${path}`] = { text };
  }
  return { path: id, source: dir, files, notes, runner, hasPackages };
}

function testNotes(evalFile: string, { needsAgentEval, off }: SortedTests): Note[] {
  const needed = `agent-eval's matchers or ${CONTEXT_FOLDER}/results.json`;
  const messages = off.map((title) => `the test ${title} is turned off, since it needs ${needed}`);
  if (needsAgentEval && off.length === 0) messages.push(`${evalFile} names ${needed}, and gets empty stand-ins`);
  return messages.map((message) => ({ message, grading: true }));
}

function manifestNotes(scripts: Record<string, string>, vitest: string | undefined): Note[] {
  const notes = INSTALL_SCRIPTS.filter((script) => script in scripts).map((script) => ({
    message: `the ${script} script of package.json was not run`,
    grading: true,
  }));
  if (vitest && /\d+/.exec(vitest)?.[0] !== VITEST_VERSION.split('.')[0]) {
    notes.push({ message: `Vitest ${VITEST_VERSION} grades it, where package.json has ${vitest}`, grading: false });
  }
  return notes;
}
