import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Host } from '../../host/host.js';
import { evaluatorOf } from '../../plan/registry/registry.js';
import { pathsAfter } from '../../plan/scope/files.js';
import type { ResolvedEvaluation } from '../../plan/settings/resolved.js';
import { containerOf } from '../../plan/settings/sandbox.js';
import { cleanEnvironment } from '../../stages/context/environment.js';
import { fillPlaceholders } from '../../stages/context/placeholders.js';
import type { Trial } from '../../stages/context/trial.js';
import { containsPath, pathAndParents, realPath, statOf } from '../../system/files/paths.js';
import { textOrEmpty } from '../../system/files/text.js';
import { programHeader } from '../../system/processes/startable.js';

const ABSOLUTE_PATH = /(?<![\w./-])\/[\w.@+/-]+/g;
const INSTALLED_FOLDERS = ['node_modules', '.venv', 'venv'];

/** The installation that holds a path, if any: a virtual environment, a folder of packages, or a `bin` folder. */
function installationOf(path: string): string | undefined {
  const above = pathAndParents(path);
  return (
    above.find((folder) => existsSync(join(folder, 'pyvenv.cfg'))) ??
    above.findLast((folder) => /\/(node_modules|site-packages)$/.test(folder)) ??
    above.slice(1, 2).find((folder) => folder.endsWith('/bin') && !/^#!.*sh\b/.test(programHeader(path, 80).toString()))
  );
}

/** The installations that these evaluators' commands and their scripts use, and that the agent's sandbox lacks. */
export function unseenTools({ registry }: Host, trial: Trial, entries: readonly ResolvedEvaluation[]): string[] {
  const { task, sandbox, folders } = trial;
  const used = entries.flatMap((entry) => {
    const { commands, files } = evaluatorOf(registry, entry);
    const words = Object.values(commands?.(entry.params) ?? {}).flatMap((command) => command ?? []);
    const named = words.flatMap((word) => pathsAfter('{{task_dir}}', word, task.dir));
    const filled = containerOf(task.sandbox) ? [] : words.map((word) => fillPlaceholders(trial, word));
    const absolute = filled.flatMap((word) => word.match(ABSOLUTE_PATH) ?? []);
    // A script's path is absolute, or follows something like `$(dirname "$0")`.
    const inScripts = (containerOf(task.sandbox) ? [] : named.filter((path) => /\.(ba)?sh$/.test(path))).flatMap(
      (script) =>
        (textOrEmpty(script).match(ABSOLUTE_PATH) ?? []).flatMap((path) => [path, join(dirname(script), path)]),
    );
    const hidden = Object.values(files?.(entry.params) ?? {}).flatMap((folder) =>
      folder ? INSTALLED_FOLDERS.map((name) => resolve(task.dir, folder, name)) : [],
    );
    return [...named, ...absolute, ...inScripts, ...hidden];
  });
  const installations = new Set(used.filter(statOf).flatMap((path) => installationOf(resolve(path)) ?? []));
  if (installations.size === 0) return [];
  const view = sandbox.view({ command: 'sh', args: [], env: cleanEnvironment(trial) });
  const isShown = (path: string): boolean =>
    !view || view.findLast((mount) => containsPath(mount.path, path))?.type === 'read';
  return [...installations].filter((path) => !containsPath(folders.root, path) && !isShown(realPath(path)));
}
