import { escapePath } from 'tinyglobby';
import type { Converted, FileContent } from '../../conversion/conversion.js';
import { taskIdOf } from '../../conversion/task-id.js';
import { yamlFile } from '../task-file.js';
import { onClone } from './on-clone.js';
import { onImage } from './on-image.js';
import { pathsIn } from './patches.js';
import { type Entry, rowOf } from './rows.js';
import { testCommandOf } from './test-command.js';
import { testListsOf } from './test-ids.js';

/** SWE-bench's own default. */
const TEST_TIMEOUT_SECONDS = 1800;
const COMPILED_EXTENSION = /\.(pyx|pxd|pxi|tp|c|cc|cpp|h)$/;

export interface SweBenchOptions {
  /** The folder of the clones. Without it, the tasks run on the rows' images. */
  repos?: string;
  /** Lines of shell, in place of bench's own. */
  prepare?: string;
  run?: string;
}

/** @throws Unimportable */
export async function convertRow(entry: Entry, options: SweBenchOptions): Promise<Converted> {
  const { repos, prepare, run } = options;
  const row = rowOf(entry);
  const { lists, notes } = testListsOf(row);
  const paths = { patch: await pathsIn(row, 'patch'), test_patch: await pathsIn(row, 'test_patch') };
  const facts = { row, paths, command: testCommandOf(row, lists, paths.test_patch, run) };
  const setting = repos ? await onClone(facts, repos, prepare) : onImage(facts, run !== undefined);

  const compiled = paths.patch.find((path) => COMPILED_EXTENSION.test(path));
  if (compiled && !run && (repos || !row.eval_script)) {
    notes.push({
      message: `the fix changes ${compiled}, and nothing is compiled again: do that in --run`,
      grading: true,
    });
  }
  const runnerFiles = facts.command?.runnerFiles?.filter((path) => !paths.patch.includes(path)) ?? [];
  const protect = [...setting.protect, ...runnerFiles].map((path) => escapePath(path));
  const id = taskIdOf(row.instance_id);
  const data = {
    id,
    suite: row.repo,
    tags: row.difficulty && [row.difficulty],
    prompt_file: 'prompt.md',
    ...setting.task,
    ...(row.patch && { solution: 'solution', solution_run: ['git', 'apply', '{{task_dir}}/solution/fix.patch'] }),
    evaluation: [
      {
        name: 'command',
        params: {
          ...setting.params,
          timeout_seconds: TEST_TIMEOUT_SECONDS,
          protect: protect.length > 0 ? protect : undefined,
          ...lists,
        },
      },
    ],
  };
  const files: Record<string, FileContent> = {
    'task.yaml': yamlFile(data, `the SWE-bench row ${row.instance_id}`, notes),
    'prompt.md': { text: row.problem_statement },
    ...(row.patch && { 'solution/fix.patch': { text: row.patch } }),
    ...setting.files,
  };
  const placed = Object.entries(files).map(([name, content]) => [`${id}/${name}`, content]);
  return { path: id, source: entry.source, files: Object.fromEntries(placed), notes };
}
