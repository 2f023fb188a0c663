import { type Size, sizeOf } from '../../system/data/size.js';
import type { Problem } from '../../system/errors.js';
import { readDataset } from '../load/dataset/read.js';
import { layerAt } from '../load/layer.js';
import type { TaskDocument } from '../load/task.js';
import type { Registry } from '../registry/registry.js';
import { locateInTask } from '../scope/files.js';
import { report, type Scope } from '../scope/scope.js';
import { checkReferences, fillLabels } from './fill.js';
import { Filler } from './filler.js';
import { identify } from './ids.js';
import { withRowOrigin } from './row-problems.js';

const FAULTS_SHOWN = 10;
const MAX_EXPANDED = { values: 5_000_000, characters: 500_000_000 };

/** One task for each row, none when the dataset is faulty, and the task itself when it has no dataset. */
export function expandDataset(document: TaskDocument, registry: Registry, problems: Problem[]): TaskDocument[] {
  const { value } = document;
  const { id: task = '?', dataset } = value;
  if (dataset === undefined) return document.damaged.some(([key]) => key === 'dataset') ? [] : [document];
  const layer = layerAt(document, [], 'task', value);
  const scope: Scope = { resolution: { registry, mock: false }, task: layer, layers: [layer], problems };
  checkReferences(scope, value);
  const { file: written, id_field } = typeof dataset === 'string' ? { file: dataset, id_field: undefined } : dataset;
  const file = locateInTask(scope, ['dataset'], written, 'file');
  if (!file) return [];

  const read = readDataset(file);
  const { rows, faults } = read.faults.length > 0 ? { ...read, rows: [] } : identify(task, read.rows, id_field);
  const rest = faults.length - FAULTS_SHOWN;
  for (const fault of faults.slice(0, FAULTS_SHOWN)) problems.push({ kind: 'invalid', file, ...fault });
  if (rest > 0) problems.push({ kind: 'invalid', file, message: `has at least ${rest} more faulty lines` });
  if (faults.length > 0) return [];
  const excess = excessOfRows(sizeOf(value), rows.length);
  if (excess) {
    report(scope, ['dataset'], {
      message: excess,
      fix: 'split it among several tasks, or move what is large to a file',
    });
    return [];
  }

  return rows.map(({ id, line, fields }) => {
    const own: Problem[] = [];
    const labels = fillLabels(new Filler({ ...scope, problems: own }, fields), value);
    const expanded = { ...document, value: { ...value, ...labels, id }, row: { task, file, line, fields } };
    problems.push(...own.map((problem) => withRowOrigin(problem, expanded)));
    return expanded;
  });
}

/** Each row gets a copy of the task. */
function excessOfRows(task: Size, rows: number): string | undefined {
  const unit = (['values', 'characters'] as const).find((one) => task[one] * rows > MAX_EXPANDED[one]);
  return (
    unit && `makes ${rows} tasks of ${task[unit]} ${unit} each, more than the limit of ${MAX_EXPANDED[unit]} in all`
  );
}
