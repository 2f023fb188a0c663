import type { TaskInput } from '@bench/core';
import { Document } from 'yaml';
import type { Note } from '../conversion/conversion.js';

/** A task or experiment file, headed by where it is from and by all that was not carried over. */
export function yamlFile(
  data: TaskInput | Record<string, unknown>,
  origin: string,
  notes: readonly Note[],
): { text: string } {
  const document = new Document(data);
  const lines = notes.map(({ message, grading }) => `${grading ? 'GRADING DIFFERS' : 'Not carried over'}: ${message}`);
  document.commentBefore = [`Imported from ${origin}.`, ...lines]
    .map((line) => ` ${line.replace(/[\s\p{Cc}]+/gu, ' ')}`)
    .join('\n');
  return { text: document.toString({ lineWidth: 120 }) };
}

/** Undefined when no key has a value, so that the table is left out of the file. */
export function unlessEmpty<T extends object>(settings: T): T | undefined {
  return Object.values(settings).some((value) => value !== undefined) ? settings : undefined;
}
