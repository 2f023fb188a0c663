// Slips in an arm that show only when all of its tasks are seen together.
import { cached } from '../system/data/cached.js';
import type { Problem } from '../system/errors.js';
import { namedBy } from '../system/files/globs.js';
import { foldersOf, readable } from '../system/files/manifest.js';
import { closest } from '../system/text/suggest.js';
import { TASK_PROMPT } from './settings/arm-prompt.js';
import { addedBy, StartingFiles } from './settings/arm-view.js';
import type { ResolvedTask } from './settings/resolved.js';
import { containerOf } from './settings/sandbox.js';

const PATHS_TO_SUGGEST_FROM = 2000;

export function armProblems(tasks: readonly ResolvedTask[]): Problem[] {
  const arms = new Map<string, ResolvedTask[]>();
  for (const task of tasks) cached(arms, task.arm, () => []).push(task);
  const files = new StartingFiles();
  return [...arms.values()].flatMap((own) => [...promptProblems(own), ...removeProblems(own, files)]);
}

/** A prompt that is built from each row of a dataset needs no `{{prompt}}`. */
function promptProblems(tasks: readonly ResolvedTask[]): Problem[] {
  const [first] = tasks;
  if (!first?.arm_prompt || first.arm_prompt.template.includes(TASK_PROMPT)) return [];
  if (tasks.length === 1 || tasks.some(({ prompt }) => prompt !== first.prompt)) return [];
  return [
    {
      kind: 'invalid',
      ...first.origins.prompt,
      key: 'prompt',
      message: `has no ${TASK_PROMPT}, so all ${tasks.length} tasks would be asked the same`,
      fix: `write ${TASK_PROMPT} where the task's own prompt belongs`,
    },
  ];
}

function removeProblems(tasks: readonly ResolvedTask[], files: StartingFiles): Problem[] {
  const [first] = tasks;
  // An image's files are not known before a trial.
  if (!first?.arm_files?.remove || tasks.some(({ sandbox }) => containerOf(sandbox)?.from_image)) return [];
  const someListing = (test: (paths: string[]) => boolean): boolean => {
    const seen = new Set<unknown>();
    return tasks.some(({ workspace }) =>
      [files.ofSource(workspace), addedBy({ files: workspace.files })].some(
        (listing) => !seen.has(listing) && seen.add(listing) && test([...listing.keys()]),
      ),
    );
  };
  return first.arm_files.remove.flatMap((name): Problem[] => {
    const isNamed = namedBy([name]);
    if (someListing((paths) => paths.some(isNamed))) return [];
    const { paths } = files.of({ ...first, arm_files: undefined });
    const known = [...foldersOf(paths), ...paths].sort((one, other) => one.length - other.length);
    const meant = closest(name, known.slice(0, PATHS_TO_SUGGEST_FROM).map(readable));
    return [
      {
        kind: 'invalid',
        ...first.origins['workspace.remove'],
        key: 'workspace.remove',
        message: `"${name}" matches nothing in the workspace of any task`,
        fix: meant ? `did you mean "${meant}"?` : 'correct it, or take it out',
      },
    ];
  });
}
