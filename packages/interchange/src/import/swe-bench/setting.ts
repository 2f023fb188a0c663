import type { TaskInput } from '@bench/core';
import type { FileContent } from '../../conversion/conversion.js';
import type { Row } from './rows.js';
import type { TestCommand } from './test-command.js';

/** What a row's task is made from, on a clone or on an image. */
export interface RowFacts {
  row: Row;
  /** The paths that each of its patches changes. */
  paths: { patch: string[]; test_patch: string[] };
  command: TestCommand | undefined;
}

/** The part of a task that depends on where it runs. */
export interface Setting {
  task: Pick<TaskInput, 'workspace' | 'prepare' | 'sandbox'>;
  params: { run: string[]; files?: string; files_at?: string };
  /** The paths that must be as they were given when the tests start. */
  protect: string[];
  files: Record<string, FileContent>;
}

/** A row's text as a word of a command, in which bench would otherwise fill placeholders. */
export function literal(word: string): string {
  return word.replaceAll('{{', '{{open_braces}}');
}
