import { readFileSync, statSync } from 'node:fs';
import { z } from '@bench/core/spi';
import { BenchError, messageOf, tryParseJson } from '@bench/core/system';
import { Unimportable } from '../source-folder.js';

const testIds = z.preprocess(
  (value) => (typeof value === 'string' ? tryParseJson(value) : value),
  z.array(z.string(), 'must be a list of test ids, or such a list as JSON text'),
);
const filled = z.string().regex(/\S/, 'is empty');
/** Exports of a table write a missing value as null or as empty text. */
const optional = z
  .string()
  .nullish()
  .transform((text) => text || undefined);
/** git takes a patch whose last line has no end for a corrupt one. */
const patch = z.string().transform((text) => text.trim() && text.replace(/(?<!\n)$/, '\n'));

/** Other fields are ignored. `hints_text` is among them, since SWE-bench does not allow its use. */
const rowSchema = z.object({
  instance_id: z.string().regex(/^\w[\w.-]*$/, 'must be a name such as django__django-11099'),
  repo: z.string().regex(/^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/, 'must be OWNER/NAME'),
  base_commit: z.string().regex(/^[0-9a-f]{7,64}$/, 'must be the hash of a commit'),
  problem_statement: filled,
  patch,
  test_patch: patch,
  FAIL_TO_PASS: testIds,
  PASS_TO_PASS: testIds,
  version: z.union([optional, z.number().transform(String)]),
  difficulty: optional.catch(undefined),
  image: optional.pipe(
    z
      .string()
      .regex(/^\w[\w.:/@-]*$/, 'must be the name of an image')
      .optional(),
  ),
  eval_script: optional,
  eval_type: optional,
});

export type Row = z.output<typeof rowSchema>;

/** A row that is not checked yet. */
export interface Entry {
  /** Names the row for a person. */
  source: string;
  value: unknown;
}

/** @throws BenchError for a file that is neither JSON Lines nor a JSON array */
export function readEntries(file: string): Entry[] {
  if (!statSync(file).isFile()) throw new BenchError(`${file} is a folder. Name the file that holds the rows.`);
  const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  if (text.startsWith('PAR1')) {
    throw new BenchError(`${file} is in Parquet. Save its rows as JSON Lines, as Dataset.to_json does.`);
  }
  const parse = (json: string, place: string): unknown => {
    try {
      return JSON.parse(json);
    } catch (cause) {
      throw new BenchError(`${place} is not JSON: ${messageOf(cause)}. Give JSON Lines or a JSON array.`, { cause });
    }
  };
  const values = text.trimStart().startsWith('[')
    ? z.array(z.unknown()).parse(parse(text, file))
    : text.split('\n').flatMap((line, index) => (line.trim() ? [parse(line, `${file}:${index + 1}`)] : []));
  return values.map((value, index) => {
    const id = rowSchema.pick({ instance_id: true }).safeParse(value).data?.instance_id;
    return { source: `${file}, row ${index + 1}${id ? ` (${id})` : ''}`, value };
  });
}

/** @throws Unimportable */
export function rowOf({ value }: Entry): Row {
  const parsed = rowSchema.safeParse(value, { error: ({ input }) => (input === undefined ? 'is missing' : undefined) });
  if (parsed.success) return parsed.data;
  throw new Unimportable(parsed.error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; '));
}
