import type { Note } from '../../conversion/conversion.js';
import type { TestRunner } from '../test-runner.js';

/** How the exercises of one language are graded. */
export interface Language {
  /** Matches test files, and their data, that an exercise's configuration does not list. */
  testFile: RegExp;
  enableTests(path: string, source: string): string;
  /** What to start, before the grader's arguments. */
  run: string[];
  /** The grader, and all else that goes beside the task file, by name. */
  files: Record<string, string>;
  setup?: string;
  runner?: TestRunner;
  notes?(exercise: string): Note[];
}
