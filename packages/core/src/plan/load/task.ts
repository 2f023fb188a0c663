import { dirname } from 'node:path';
import { partialTaskSchema, taskSchema, type WrittenTask } from '../../spec/schema/task.js';
import { valueAt } from '../../system/data/key-path.js';
import { readYaml } from '../../system/data/yaml.js';
import type { Problem } from '../../system/errors.js';
import type { Row } from './dataset/rows.js';
import { type CheckedDocument, checkDocument } from './document.js';

export interface TaskDocument extends CheckedDocument<WrittenTask> {
  /** Set on each task that a dataset expands to. `task` is the id as it was written. */
  row?: Row & { task: string; file: string };
}

const TASK = { schema: taskSchema, lenient: partialTaskSchema, layerOf: () => 'task' };

export function readTask(file: string, problems: Problem[]): TaskDocument | undefined {
  const source = readYaml(file, problems);
  if (!source) return undefined;
  if (['arms', 'matrix'].some((key) => valueAt(source.data, [key])) && !valueAt(source.data, ['evaluation'])) {
    problems.push({ kind: 'invalid', file, message: 'is an experiment, not a task', fix: 'give it with -e' });
    return undefined;
  }
  return checkDocument(source, dirname(file), TASK, problems);
}

export function taskFromObject(data: object, dir: string, problems: Problem[]): TaskDocument | undefined {
  return checkDocument({ data }, dir, TASK, problems);
}
