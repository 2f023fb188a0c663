import { resolve } from 'node:path';
import { type Problem, resolutionError } from '../system/errors.js';
import { suggest } from '../system/text/suggest.js';
import { expandDataset } from './dataset/expand.js';
import { usesRow } from './dataset/references.js';
import { discoverTasks, type FoundTask, type SearchRoot } from './load/discover.js';
import { type Experiment, loadExperiment } from './load/experiment.js';
import type { Project } from './load/project.js';
import type { TaskDocument } from './load/task.js';
import { createRegistry, type Registry } from './registry/registry.js';
import { mergeProblems } from './scope/problems.js';
import { materialOf } from './settings/material.js';

/** Which tasks to select. */
export interface TaskQuery {
  project: Project;
  cwd: string;
  /** Task files and folders. Without any, those of the experiment, or else of the project. */
  paths: readonly string[];
  /** The experiment's file. */
  experiment?: string;
  taskIds?: readonly string[];
  suites?: readonly string[];
}

/** `faulty`: the file, or its dataset, could not be read. */
type Candidate = FoundTask & { faulty?: boolean };

interface ListedTask {
  id: string;
  suite?: string;
  description?: string;
  tags: string[];
  file: string;
}

/**
 * The tasks that a query selects. Their files must be well formed, but they need no harness.
 * @throws TaskResolutionError
 */
export function listTasks(query: TaskQuery & { registry?: Registry }): ListedTask[] {
  const problems: Problem[] = [];
  const { tasks } = selectTasks(query, query.registry ?? createRegistry([]), problems);
  if (problems.length > 0) throw resolutionError(mergeProblems(problems));
  return tasks.map(({ file = '', value: { id = '', suite, description, tags = [] } }) => ({
    id,
    suite,
    description,
    tags,
    file,
  }));
}

export function selectTasks(
  query: TaskQuery,
  registry: Registry,
  problems: Problem[],
): { experiment?: Experiment; tasks: TaskDocument[] } {
  const experiment =
    query.experiment === undefined ? undefined : loadExperiment(resolve(query.cwd, query.experiment), problems);
  const { results_dir, workspaces_dir } = query.project.settings;
  const found = discoverTasks(
    rootsOf(query, experiment),
    {
      skip: [results_dir, ...(workspaces_dir ? [workspaces_dir] : [])],
      materialOf: ({ value }) => materialOf(value, registry),
    },
    problems,
  );
  const candidates = found.flatMap((task): Candidate[] => {
    const expanded = task.document ? expandDataset(task.document, registry, task.problems) : [];
    if (expanded.length === 0) return [{ ...task, faulty: true }];
    return expanded.map((document) => ({ ...task, document }));
  });
  const chosen = filterTasks(candidates, query, problems);
  for (const ofFile of new Set(chosen.map((task) => task.problems))) for (const one of ofFile) problems.push(one);
  const tasks = chosen.flatMap(({ document, faulty }) => (document && !faulty ? [document] : []));
  checkUniqueIds(tasks, problems);
  return { experiment, tasks };
}

function rootsOf(
  { project, cwd, paths, experiment: file }: TaskQuery,
  experiment: Experiment | undefined,
): SearchRoot[] {
  if (paths.length > 0) return paths.map((path) => ({ path, dir: cwd }));
  // The experiment could not be read, so its tasks are unknown.
  if (file !== undefined && !experiment) return [];
  const origin = project.settingOrigins.tasks;
  const place = origin && { ...origin, key: 'tasks' };
  return experiment?.roots ?? project.settings.tasks.map((path) => ({ path, dir: project.dir, place }));
}

function filterTasks(
  found: readonly Candidate[],
  { taskIds = [], suites = [] }: TaskQuery,
  problems: Problem[],
): Candidate[] {
  const before = problems.length;
  const filters = [
    { flag: '--task', key: 'id', wanted: taskIds },
    { flag: '--suite', key: 'suite', wanted: suites },
  ] as const;
  let chosen = [...found];
  for (const { flag, key, wanted } of filters) {
    if (wanted.length === 0 || found.length === 0) continue;
    const namesOf = ({ document }: Candidate): string[] =>
      [document?.value[key], key === 'id' ? document?.row?.task : undefined].filter((name) => name !== undefined);
    const mayHaveRow = ({ document, faulty }: Candidate, name: string): boolean =>
      Boolean(faulty) &&
      (key === 'id' ? name.startsWith(`${document?.value.id}-`) : usesRow(document?.value.suite ?? ''));
    const known = new Set(found.flatMap(namesOf));
    for (const name of wanted.filter((name) => !known.has(name) && !found.some((task) => mayHaveRow(task, name)))) {
      problems.push({
        kind: 'invalid',
        key: flag,
        message: `no task has the ${key} "${name}"`,
        fix: suggest(name, known),
      });
    }
    // A task whose id or suite cannot be read may be a wanted one, so its problems count.
    const mayMatch = (task: Candidate): boolean =>
      !task.document ||
      task.document.damaged.some(([damaged]) => damaged === key) ||
      wanted.some((name) => namesOf(task).includes(name) || mayHaveRow(task, name));
    chosen = chosen.filter(mayMatch);
  }
  if (found.length > 0 && chosen.length === 0 && problems.length === before) {
    problems.push({
      kind: 'invalid',
      message: 'no task matches both --task and --suite',
      fix: 'give just one of them',
    });
  }
  return chosen;
}

function idPlace({ file, lineOf, row }: TaskDocument): Pick<Problem, 'file' | 'line'> {
  return { file: row?.file ?? file, line: row?.line ?? lineOf?.(['id']) };
}

function checkUniqueIds(tasks: readonly TaskDocument[], problems: Problem[]): void {
  const owners = new Map<string, TaskDocument>();
  for (const task of tasks) {
    const { id } = task.value;
    if (id === undefined) continue;
    const first = owners.get(id);
    if (!first) owners.set(id, task);
    else {
      problems.push({
        kind: 'invalid',
        ...idPlace(task),
        key: 'id',
        layer: 'task',
        message: `"${id}" is a duplicate of the id at ${idPlace(first).file}:${idPlace(first).line}`,
        fix: 'give each task its own id',
      });
    }
  }
}
