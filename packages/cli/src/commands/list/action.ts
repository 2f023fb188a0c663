import { listTasks } from '@bench/core/plan';
import type { SelectionFlags } from '../../flags/flags.js';
import { namesOfProjectTasks, namesOfTasks } from '../../project/names.js';
import { openProject } from '../../project/project.js';
import { loadRegistry } from '../../project/registry.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine, shortPath, table } from '../../terminal/format.js';
import { keepNames, printJson, stdout } from '../../terminal/output.js';

const DESCRIPTION_WIDTH = 70;

export async function action(paths: string[], { experiment, task, suite, json }: SelectionFlags): Promise<number> {
  const cwd = process.cwd();
  const project = openProject();
  const registry = await loadRegistry(project);
  const query = { project, registry, cwd, paths, experiment, taskIds: task, suites: suite };
  keepNames(namesOfProjectTasks(query));
  const tasks = listTasks(query);
  keepNames(namesOfTasks(tasks));
  if (json) {
    printJson({
      tasks: tasks.map((task) => ({ ...task, suite: task.suite ?? null, description: task.description ?? null })),
    });
    return EXIT.ok;
  }
  const rows = tasks.map((task) => ({
    task: task.id,
    suite: oneLine(task.suite ?? ''),
    tags: oneLine(task.tags.join(', ')),
    file: shortPath(task.file),
    description: oneLine(task.description ?? '', DESCRIPTION_WIDTH),
  }));
  const columns = (['task', 'suite', 'tags', 'file', 'description'] as const).filter((name) =>
    rows.some((row) => row[name]),
  );
  stdout.print(table([columns.map(stdout.colors.dim), ...rows.map((row) => columns.map((name) => row[name]))]));
  return EXIT.ok;
}
