import type { Problem } from '../../system/errors.js';
import { suggest } from '../../system/text/suggest.js';
import type { TaskDocument } from '../load/task.js';
import { rowId } from './ids.js';

/** Picks the wanted row's task from the tasks that one file expands to. */
export function chooseRow(
  tasks: readonly TaskDocument[],
  wanted: string | number | undefined,
  problems: Problem[],
): TaskDocument | undefined {
  const [first] = tasks;
  if (!first || (wanted === undefined && tasks.length === 1)) return first;
  const refuse = (message: string, fix: string): undefined => {
    problems.push({ kind: 'invalid', file: first.file, key: 'dataset', message, fix });
  };
  if (!first.row) return refuse(`is missing, so there is no row "${wanted}"`, 'leave out the option row');
  if (wanted === undefined) {
    const fix = `give the option row, such as "${first.value.id}", or run them all with \`bench run\``;
    return refuse(`has ${tasks.length} rows, and a trial runs one`, fix);
  }
  const byId = new Map(tasks.map((task) => [task.value.id ?? '', task]));
  const id = rowId(first.row.task, String(wanted));
  return byId.get(id) ?? byId.get(String(wanted)) ?? refuse(`has no row "${wanted}"`, suggest(id, byId.keys()));
}
