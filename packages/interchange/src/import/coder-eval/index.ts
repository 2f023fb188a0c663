import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Conversion, Converted, Skipped } from '../../conversion/conversion.js';
import { countTasks, type Found, findDocuments, readDocument } from './documents.js';
import { attempt, Draft } from './draft/draft.js';
import { convertExperiment } from './experiment.js';
import { convertTask } from './task.js';

export function importCoderEval(source: string): Conversion {
  const root = statSync(source).isDirectory() ? source : dirname(source);
  const found = findDocuments(source, root);
  const folder = { root, taskCounts: countTasks(found) };
  const skipped: Skipped[] = [];
  const convertAll = (kind: Found['kind'], convert: (data: unknown, draft: Draft) => Converted): Converted[] =>
    found.flatMap(({ file, kind: foundKind }) => {
      if (foundKind !== kind) return [];
      const skip = (reason: string) => skipped.push({ source: file, reason });
      return attempt(() => convert(readDocument(file), new Draft(file, folder)), skip) ?? [];
    });

  const tasks = convertAll('task', convertTask);
  const experiments = convertAll('experiment', (data, draft) => convertExperiment(data, draft, tasks.length > 0));
  const converted = [...tasks, ...experiments];
  const next = [
    "Set the harness, model, limits and judge where no file does: coder-eval's own defaults are not written.",
  ];
  return { converted, skipped, next: converted.length > 0 ? next : [] };
}
