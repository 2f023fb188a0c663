import { statSync } from 'node:fs';
import { z } from '@bench/core/spi';
import { isInside, realPath } from '@bench/core/system';
import { SOLUTION } from './criteria/command.js';
import { textOf } from './documents.js';
import { type Draft, Untranslatable } from './draft/draft.js';

/** `file` and `code` are from coder-eval 0.10. */
export const referenceSchema = z
  .strictObject({ directory: z.string().trim().nullish(), file: z.string().nullish(), code: z.string().nullish() })
  .refine(
    ({ directory, file, code }) => [directory, file, code].filter(Boolean).length === 1,
    'needs exactly one of directory, file and code',
  )
  .nullish();

/** A folder becomes the solution. A single text has no place in the workspace, and is only for a judge to read. */
export function referenceOf(
  reference: z.output<typeof referenceSchema>,
  draft: Draft,
): { hasSolution: boolean; referenceText?: string } {
  const { directory, file, code } = reference ?? {};
  if (!directory) {
    const referenceText = file ? textOf(draft.locate(file, 'reference.file')) : (code ?? undefined);
    if (reference)
      draft.lost(`reference.${file ? 'file' : 'code'} as a solution: only llm_judge criteria get its text`);
    return { hasSolution: false, referenceText };
  }
  const copyOf = draft.locate(directory, 'reference.directory');
  if (!statSync(copyOf).isDirectory()) throw new Untranslatable(`its reference, ${directory}, is no folder`);
  if (isInside(copyOf, realPath(draft.file))) throw new Untranslatable(`its reference, ${directory}, holds the task`);
  draft.files.set(SOLUTION, { copyOf });
  return { hasSolution: true };
}
