import { z } from '@bench/core/spi';
import { excessOf, literally, sizeOfJson } from '@bench/core/system';
import { taskIdOf } from '../../conversion/task-id.js';
import { type Criteria, criterionSchema, evaluationOf } from './criteria/index.js';
import type { Grading, Row } from './criteria/rule.js';
import { textOf } from './documents.js';
import { attempt, Draft, Untranslatable } from './draft/draft.js';

const ROWS_FILE = 'rows.jsonl';
const MAX_ROWS = 10_000;
const CODER_EVAL_FIELD = /\$\{row\.([A-Za-z_]\w*)\}/g;
const BENCH_FIELD = /\{\{row\.(\w+)\}\}/g;

const record = z.record(z.string(), z.unknown());

const schema = z.strictObject({
  paths: z.array(z.string()).nullish(),
  rows: z.array(record).nullish(),
  id_field: z.string().default('id'),
});

function readRows(path: string, draft: Draft): Record<string, unknown>[] {
  return textOf(draft.locate(path, 'dataset.paths'))
    .split('\n')
    .flatMap((line, index) => {
      const excess = excessOf(sizeOfJson(line));
      if (excess) throw new Untranslatable(`line ${index + 1} of ${path} ${excess}`);
      try {
        return line.trim() ? [record.parse(JSON.parse(line))] : [];
      } catch {
        throw new Untranslatable(`line ${index + 1} of ${path} is not a JSON object`);
      }
    });
}

/** The named fields, as Python prints them. */
function textRow(row: Record<string, unknown>, fields: readonly string[], number: number): Row {
  const entries = fields.map((field) => {
    const value = Object.hasOwn(row, field) ? row[field] : undefined;
    if (value === undefined) throw new Untranslatable(`row ${number} of its dataset has no ${field}`);
    if (value && typeof value === 'object') throw new Untranslatable(`${field} of row ${number} is no single value`);
    return [field, value === true ? 'True' : value === false ? 'False' : String(value ?? '')];
  });
  return Object.fromEntries(entries);
}

const fill = (text: string, marks: RegExp, row: Row): string =>
  text.replace(marks, (mark, field) => row[field] ?? mark);

/** Fills in a row's fields, except in `command`: a shell script gets them as variables, from `withRowVariables`. */
function filledCriteria(criteria: Criteria, row: Row): Criteria {
  const json = JSON.stringify(criteria, (key, item) =>
    typeof item === 'string' && key !== 'command' ? fill(item, CODER_EVAL_FIELD, row) : item,
  );
  return z.array(criterionSchema).parse(JSON.parse(json));
}

/** The task as JSON, after bench has filled in this row. Inside a pattern, a field's text is escaped. */
function expanded(task: object, row: Row): string {
  const escaped = Object.fromEntries(Object.entries(row).map(([field, text]) => [field, literally(text)]));
  const inPattern = (text: string): string => fill(text, BENCH_FIELD, /^\{\{row\.\w+\}\}$/.test(text) ? row : escaped);
  return JSON.stringify(task, (key, item) => {
    if (item && /pattern$|^matches$/.test(key)) return Array.isArray(item) ? item.map(inPattern) : inPattern(item);
    return typeof item === 'string' ? fill(item, BENCH_FIELD, row) : item;
  });
}

/**
 * One task with a dataset, when filling in its placeholders gives what translating each row gives.
 * Otherwise a row's text decides how a criterion is translated, and each row gets a task file.
 */
export function datasetTasks(
  value: unknown,
  task: { id: string; prompt: string },
  criteria: Criteria,
  grading: Grading,
): Record<string, Record<string, unknown>> {
  const { draft } = grading;
  const { paths, rows: inline, id_field } = draft.read(schema, value, 'dataset');
  const used = [...JSON.stringify([task.prompt, criteria]).matchAll(CODER_EVAL_FIELD)].flatMap(
    ([, field]) => field ?? [],
  );
  const fields = [...new Set([id_field, ...used])];
  const given = inline ?? (paths ?? []).flatMap((path) => readRows(path, draft));
  if (given.length === 0) throw new Untranslatable('its dataset has no rows');

  const translate = (row: Row, into: Draft) => {
    const filled = filledCriteria(criteria, row);
    return {
      prompt: fill(task.prompt, CODER_EVAL_FIELD, row),
      evaluation: evaluationOf(filled, { ...grading, draft: into, row }),
    };
  };
  const ids = new Set<string>();
  const rows = given.map((raw, index) => {
    const row = textRow(raw, fields, index + 1);
    const id = taskIdOf(`${task.id}-${row[id_field]}`);
    if (ids.has(id)) throw new Untranslatable(`two rows of its dataset would have the id ${id}`);
    ids.add(id);
    return { id, row, parts: translate(row, draft) };
  });

  const placeholders = Object.fromEntries(fields.map((field) => [field, `{{row.${field}}}`]));
  const general = attempt(
    () => translate(placeholders, new Draft(draft.file, draft.source)),
    () => {},
  );
  const fits = general && rows.length <= MAX_ROWS;
  if (fits && rows.every(({ row, parts }) => expanded(general, row) === JSON.stringify(parts))) {
    draft.files.set(ROWS_FILE, { text: rows.map(({ row }) => `${JSON.stringify(row)}\n`).join('') });
    return { 'task.yaml': { ...task, dataset: { file: ROWS_FILE, id_field }, ...general } };
  }
  return Object.fromEntries(
    rows.map(({ id, parts }) => [`${id}.task.yaml`, { ...task, id, suite: task.id, ...parts }]),
  );
}
