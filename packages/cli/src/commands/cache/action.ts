import { counted, grouped } from '@bench/core/figures';
import { type CachedBuild, clearCache, listCache } from '@bench/core/trial';
import type { OutputFlags } from '../../flags/flags.js';
import { openProject } from '../../project/project.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine, table } from '../../terminal/format.js';
import { paragraphs, printJson, stdout } from '../../terminal/output.js';

const COMMAND_WIDTH = 60;

const size = (bytes: number): string => `${grouped(Math.ceil(bytes / 2 ** 20))} MiB`;

const total = (builds: readonly CachedBuild[]): string =>
  `${counted(builds.length, 'prepared result')}, ${size(builds.reduce((sum, { bytes }) => sum + bytes, 0))}`;

export async function action(what: 'list' | 'clear', { json }: OutputFlags): Promise<number> {
  const { env } = openProject();
  const removed = what === 'clear' ? await clearCache(env) : undefined;
  const prepared = listCache(env);
  if (json) printJson({ prepared, removed });
  else if (removed) {
    const kept = prepared.length > 0 ? [`Kept what a running bench is using: ${total(prepared)}.`] : [];
    stdout.print([`Removed ${total(removed)}.`, ...kept]);
  } else stdout.print(listView(prepared));
  return EXIT.ok;
}

function listView(builds: readonly CachedBuild[]): string[] {
  if (builds.length === 0) return ['Nothing is prepared.'];
  const rows = builds.map(({ task, bytes, last_used, run }) => [
    oneLine(task),
    size(bytes),
    last_used.slice(0, 10),
    oneLine(run.join(' '), COMMAND_WIDTH),
  ]);
  const heading = ['built for', 'size', 'last used', 'command'].map(stdout.colors.dim);
  return paragraphs(table([heading, ...rows], { right: (column) => column === 1 }), [
    `${total(builds)}. To remove them: bench cache clear`,
  ]);
}
