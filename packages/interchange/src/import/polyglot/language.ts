import type { TaskInput } from '@bench/core';
import type { Note } from '../../conversion/conversion.js';

/** An exercise's folder, and paths in it. */
export interface Exercise {
  dir: string;
  /** The files that the agent is to fill in. */
  stubs: string[];
  examples: string[];
  /** The test files that its configuration lists. */
  tests: string[];
}

export interface Grader {
  run: string[];
  /** The JUnit file that it writes, where bench does not see the tests by itself. */
  junit?: string;
  /** What goes beside the task file, by name. */
  files: Record<string, string>;
  prepare?: TaskInput['prepare'];
  notes?: Note[];
}

/** How the exercises of one language are imported. */
export interface Language {
  name: string;
  /** Matches test files, and their data, that an exercise's configuration does not list. */
  testFile: RegExp;
  /** Matches files that are of no use to the agent or the grader. */
  unusedFile?: RegExp;
  /** For a language whose tests cannot all be turned on from the command line. */
  enableTests?(path: string, source: string): string;
  /** Maps each path in the workspace to the example that goes there. By default, `pairedExamples` does. */
  solutionOf?(exercise: Exercise): Map<string, string> | undefined;
  /** Ends the prompt, in place of the usual rules on files and libraries. */
  rules?: string;
  graderOf(exercise: Exercise): Grader;
}

/** The arguments of a grader that takes the files to copy and the tests to run. */
export function fileArguments({ stubs, tests }: Exercise): string[] {
  return [...stubs.map((path) => `--solution=${path}`), ...tests.map((path) => `--test=${path}`)];
}
