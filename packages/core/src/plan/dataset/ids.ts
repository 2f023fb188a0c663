import { valueAt } from '../../system/data/key-path.js';
import { sha256 } from '../../system/text/digest.js';
import { suggest } from '../../system/text/suggest.js';
import type { Row, RowFault } from '../load/dataset/rows.js';

const MAX_ID_LENGTH = 200;
const HASH_LENGTH = 8;

/** The id `TASK-NAME`. If the name is not ASCII, has no slug or is cut short, a hash keeps the id unique. */
export function rowId(taskId: string, written: string): string {
  const name = written.trim().normalize();
  const slug = name
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '-')
    .replace(/^-|-$/g, '');
  const id = `${taskId}-${slug}`;
  if (slug && /^[ -~]*$/.test(name) && id.length <= MAX_ID_LENGTH) return id;
  return `${id.slice(0, MAX_ID_LENGTH - HASH_LENGTH - 1).replace(/-$/, '')}-${sha256(id + name).slice(0, HASH_LENGTH)}`;
}

/** Each row with the id of its task. */
export function identify(
  taskId: string,
  rows: readonly Row[],
  idField: string | undefined,
): { rows: (Row & { id: string })[]; faults: RowFault[] } {
  const names = [...new Set(rows.flatMap(({ fields }) => Object.keys(fields)))];
  const key = idField ?? (names.includes('id') ? 'id' : names.find((name) => name.toLowerCase() === 'id'));
  if (key === undefined)
    return { rows: rows.map((row, index) => ({ ...row, id: rowId(taskId, String(index + 1)) })), faults: [] };
  if (!names.includes(key))
    return { rows: [], faults: [{ key, message: 'is the id_field, and no row has it', fix: suggest(key, names) }] };

  const named = new Map<string, Row>();
  const faults: RowFault[] = [];
  for (const row of rows) {
    const refuse = (message: string, fix: string) => faults.push({ line: row.line, key, message, fix });
    const value = valueAt(row.fields, [key]);
    const name = typeof value === 'string' || Number.isSafeInteger(value) ? String(value) : '';
    const id = rowId(taskId, name);
    const first = named.get(id);
    if (name.trim() === '') refuse('must name the row', 'give it some text or a whole number');
    else if (first) refuse(`gives the id "${id}", as line ${first.line} does`, 'give each row its own');
    else named.set(id, row);
  }
  return { rows: [...named].map(([id, row]) => ({ ...row, id })), faults };
}
