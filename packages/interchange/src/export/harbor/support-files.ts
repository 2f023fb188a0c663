import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { ResolvedTask } from '@bench/core/plan';
import { isInside } from '@bench/core/system';
import type { FileContent } from '../../conversion/conversion.js';

/**
 * The entries of the task's folder that `commands` may use, copied under `folder`. A task with its own folder (a
 * task.yaml) gets all of it, since a script may use the files beside it. In a shared folder, only the named entries.
 */
export function supportFilesFor(
  task: ResolvedTask,
  { commands, declared, folder, out }: { commands: unknown; declared: string[]; folder: string; out: string },
): Record<string, FileContent> {
  const { dir, file = '', solution, workspace } = task;
  const words = JSON.stringify(commands);
  const isNamed = (path: string): boolean =>
    words.includes(JSON.stringify(`{{task_dir}}/${basename(path)}`).slice(1, -1));
  const goesWhole = words.includes('{{task_dir}}') && /^task\.ya?ml$/.test(basename(file));
  const isBeside = (path: string): boolean =>
    goesWhole && !basename(path).startsWith('.') && path !== solution && path !== workspace.template;
  const entries = readdirSync(dir)
    .map((name) => join(dir, name))
    .filter((path) => path !== file && existsSync(path) && !isInside(path, out) && (isNamed(path) || isBeside(path)));
  const paths = [...new Set([...entries, ...declared])];
  const outermost = paths.filter((path) => !paths.some((other) => other !== path && isInside(other, path)));
  return Object.fromEntries(
    outermost.map((path) => [join(folder, relative(dir, path)), { copyOf: realpathSync(path) }]),
  );
}
