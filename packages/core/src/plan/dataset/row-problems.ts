import { basename } from 'node:path';
import { keyOf } from '../../system/data/key-path.js';
import type { Problem } from '../../system/errors.js';
import type { TaskDocument } from '../load/task.js';
import { fieldsIn, referencesIn } from './references.js';

/** Adds the row's line, and the fields filled in at the key. The same problem in many rows can then be merged. */
export function withRowOrigin(problem: Problem, { value, row }: TaskDocument): Problem {
  if (!row) return problem;
  const texts = referencesIn(value, []).filter(({ path }) => keyOf(path) === problem.key);
  const fields = new Set(texts.flatMap(({ text }) => fieldsIn(text)).map((field) => `row.${field}`));
  const from = fields.size > 0 && !problem.message.includes('row') ? ` (filled from ${[...fields].join(', ')})` : '';
  return { ...problem, message: problem.message + from, affects: [`${value.id} (${basename(row.file)}:${row.line})`] };
}
