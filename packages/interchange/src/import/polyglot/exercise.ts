import { existsSync, lstatSync } from 'node:fs';
import { basename, extname, join, posix } from 'node:path';
import type { TaskInput } from '@bench/core';
import { z } from '@bench/core/spi';
import { isInside, realPath } from '@bench/core/system';
import type { Converted, FileContent } from '../../conversion/conversion.js';
import { copiesOf, filesIn, jsonOf, textOf, Unimportable } from '../source-folder.js';
import { taskIdOf, yamlFile } from '../task-file.js';
import { REPORT, type TestRunner } from '../test-runner.js';
import { javascript } from './javascript.js';
import type { Language } from './language.js';
import { python } from './python.js';

export const CONFIG = '.meta/config.json';

const LANGUAGES = new Map<string, [name: string, Language]>([
  ['.py', ['python', python]],
  ['.js', ['javascript', javascript]],
]);

/** Long enough for Exercism's slow tests. A solution that loops ends here. */
const TIMEOUT_SECONDS = 180;

const paths = z.array(z.string().min(1).transform(posix.normalize));
const configSchema = z.object({
  blurb: z.string().optional(),
  files: z.object({
    solution: paths.min(1),
    test: paths.min(1),
    example: paths.default([]),
    // The name of the example in a concept exercise.
    exemplar: paths.default([]),
  }),
});

/** Hidden folders hold the example, approaches, articles and hints. */
function isLeftOut(name: string, isFolder: boolean): boolean {
  return isFolder ? name.startsWith('.') || ['node_modules', '__pycache__'].includes(name) : name === 'HINTS.md';
}

export function convertExercise(dir: string): Converted & { runner?: TestRunner } {
  const { blurb, files: listed } = jsonOf(dir, CONFIG, configSchema);
  const stubs = listed.solution;
  const [name, language] = LANGUAGES.get(extname(stubs[0] ?? '')) ?? [];
  if (!name || !language) throw new Unimportable(`${stubs[0]} is neither Python nor JavaScript`);
  const examples = [...listed.example, ...listed.exemplar];
  for (const path of [...stubs, ...listed.test, ...examples]) requireOwnFile(dir, path);

  const present = filesIn(dir, isLeftOut).filter((path) => !examples.includes(path) && !stubs.includes(path));
  const tests = [...new Set([...listed.test, ...present.filter((path) => language.testFile.test(path))])];
  const helpers = present.filter((path) => !tests.includes(path));
  const isCode = (path: string): boolean => extname(path) === extname(stubs[0] ?? '');
  const notes = language.notes?.(dir) ?? [];
  const hasSolution = examples.length === stubs.length;
  if (!hasSolution) {
    notes.push({ message: `no solution, since ${CONFIG} does not list one example for each stub`, grading: false });
  }

  const id = taskIdOf(`${name}-${basename(dir)}`);
  const run = [
    ...language.run,
    ...stubs.map((path) => `--solution=${path}`),
    ...listed.test.filter(isCode).map((path) => `--test=${path}`),
  ];
  const task: TaskInput = {
    id,
    suite: `polyglot-${name}`,
    description: blurb,
    prompt_file: 'prompt.md',
    workspace: { template: 'workspace' },
    setup: language.setup,
    // Aider's model cannot look anything up, and the solutions are public. The graders install nothing.
    network: 'closed',
    solution: hasSolution ? 'solution' : undefined,
    evaluation: [
      { name: 'command', params: { run, files: 'hidden', junit: REPORT, timeout_seconds: TIMEOUT_SECONDS } },
    ],
  };
  const files: Record<string, FileContent> = {
    [`${id}/task.yaml`]: yamlFile(task, `the polyglot exercise ${name}/${basename(dir)}`, notes),
    [`${id}/prompt.md`]: { text: promptOf(dir, stubs) },
    ...copiesOf(dir, [...stubs, ...helpers], `${id}/workspace`),
    ...copiesOf(dir, [...tests, ...helpers], `${id}/hidden`),
  };
  for (const path of tests.filter(isCode)) {
    files[`${id}/hidden/${path}`] = { text: language.enableTests(path, textOf(dir, path)) };
  }
  for (const [index, path] of hasSolution ? examples.entries() : []) {
    files[`${id}/solution/${stubs[index]}`] = { copyOf: realPath(join(dir, path)) };
  }
  for (const [path, text] of Object.entries(language.files)) files[`${id}/${path}`] = { text };
  return { path: id, source: dir, files, notes, runner: language.runner };
}

function requireOwnFile(dir: string, path: string): void {
  const file = join(dir, path);
  if (!isInside('.', path) || !isInside(realPath(dir), realPath(file))) {
    throw new Unimportable(`${CONFIG} names ${path}, which is outside the exercise`);
  }
  if (!existsSync(file) || !lstatSync(file).isFile()) {
    throw new Unimportable(`${CONFIG} names ${path}, which is missing or no regular file`);
  }
}

function promptOf(dir: string, stubs: readonly string[]): string {
  const parts = ['.docs/introduction.md', '.docs/instructions.md', '.docs/instructions.append.md']
    .filter((path) => path === '.docs/instructions.md' || existsSync(join(dir, path)))
    .map((path) => textOf(dir, path).replaceAll('\r\n', '\n').trim());
  const request = `Write your solution in ${stubs.map((path) => `\`${path}\``).join(' and ')}. Hidden tests grade it, and
get no other file of yours. Keep the names that are there, and use only the standard library.`;
  return `${[...parts, '---', request].join('\n\n')}\n`;
}
