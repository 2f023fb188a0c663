import { existsSync, lstatSync } from 'node:fs';
import { basename, extname, join, posix } from 'node:path';
import type { TaskInput } from '@bench/core';
import { z } from '@bench/core/spi';
import { isInside, realPath } from '@bench/core/system';
import type { Converted, FileContent } from '../../conversion/conversion.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { copiesOf, filesIn, jsonOf, textOf, Unimportable } from '../source-folder.js';
import { yamlFile } from '../task-file.js';
import { cpp } from './cpp.js';
import { pairedExamples } from './examples.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript } from './javascript.js';
import type { Exercise, Language } from './language.js';
import { python } from './python.js';
import { rust } from './rust.js';

export const CONFIG = '.meta/config.json';

/** By the extension of an exercise's first stub. */
const LANGUAGES = new Map<string, Language>([
  ['.cpp', cpp],
  ['.h', cpp],
  ['.go', go],
  ['.java', java],
  ['.js', javascript],
  ['.py', python],
  ['.rs', rust],
]);

const USUAL_RULES = `Hidden tests grade it, and get no other file of yours. Keep the names that are there, and use only
the standard library.`;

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

export function convertExercise(dir: string): Converted {
  const { blurb, files: listed } = jsonOf(dir, CONFIG, configSchema);
  const stubs = listed.solution;
  const extension = extname(stubs[0] ?? '');
  const language = LANGUAGES.get(extension);
  if (!language) throw new Unimportable(`${stubs[0]} is not C++, Go, Java, JavaScript, Python or Rust`);
  const examples = [...listed.example, ...listed.exemplar];
  for (const path of [...stubs, ...listed.test, ...examples]) requireOwnFile(dir, path);

  const present = filesIn(dir, isLeftOut).filter(
    (path) => !examples.includes(path) && !stubs.includes(path) && !language.unusedFile?.test(path),
  );
  const tests = [...new Set([...listed.test, ...present.filter((path) => language.testFile.test(path))])];
  const helpers = present.filter((path) => !tests.includes(path));
  const isCode = (path: string): boolean => extname(path) === extension;
  const exercise: Exercise = { dir, stubs, examples, tests: listed.test.filter(isCode) };
  const { run, junit, prepare, files: graderFiles, notes = [] } = language.graderOf(exercise);
  const solution = (language.solutionOf ?? pairedExamples)(exercise);
  if (!solution) {
    notes.push({ message: `no solution, since ${CONFIG} does not list one example for each stub`, grading: false });
  }

  const id = taskIdOf(`${language.name}-${basename(dir)}`);
  const task: TaskInput = {
    id,
    suite: `polyglot-${language.name}`,
    description: blurb,
    prompt_file: 'prompt.md',
    workspace: { template: 'workspace' },
    prepare,
    // Aider's model cannot look anything up, and the solutions are public. The graders install nothing.
    network: 'closed',
    solution: solution && 'solution',
    evaluation: [{ name: 'command', params: { run, files: 'hidden', junit, timeout_seconds: TIMEOUT_SECONDS } }],
  };
  const files: Record<string, FileContent> = {
    [`${id}/task.yaml`]: yamlFile(task, `the polyglot exercise ${language.name}/${basename(dir)}`, notes),
    [`${id}/prompt.md`]: { text: promptOf(exercise, language) },
    ...copiesOf(dir, [...stubs, ...helpers], `${id}/workspace`),
    ...copiesOf(dir, [...tests, ...helpers], `${id}/hidden`),
  };
  for (const path of tests.filter(isCode)) {
    if (language.enableTests) files[`${id}/hidden/${path}`] = { text: language.enableTests(path, textOf(dir, path)) };
  }
  for (const [path, example] of solution ?? []) {
    requireOwnFile(dir, example);
    files[`${id}/solution/${path}`] = { copyOf: realPath(join(dir, example)) };
  }
  for (const [path, text] of Object.entries(graderFiles)) files[`${id}/${path}`] = { text };
  return { path: id, source: dir, files, notes };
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

function promptOf({ dir, stubs }: Exercise, { rules = USUAL_RULES }: Language): string {
  const parts = ['.docs/introduction.md', '.docs/instructions.md', '.docs/instructions.append.md']
    .filter((path) => path === '.docs/instructions.md' || existsSync(join(dir, path)))
    .map((path) => textOf(dir, path).replaceAll('\r\n', '\n').trim());
  const request = `Write your solution in ${stubs.map((path) => `\`${path}\``).join(' and ')}.\n${rules}`;
  return `${[...parts, '---', request].join('\n\n')}\n`;
}
