// A command such as `PYTHONPATH=src .venv/bin/pytest` takes the probes off Python's search path, and bypasses the
// shims. Python still loads `sitecustomize.py` from the folders on that path, so such a file can load the probes.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { GradingContext } from '../../../spec/spi/evaluator.js';
import { isInstalled } from '../selection.js';
import type { Protection } from './protection.js';
import { probeTexts } from './tests/probe-texts.js';

/** Adds that `sitecustomize.py`, for one run, to each folder that has Python code in it or below it. */
export function withForwarders(context: GradingContext, protection: Protection): Protection {
  const foldersAbove = (path: string): string[] => [
    '',
    ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)),
  ];
  const code = [...context.given.paths(), ...protection.work].filter(
    (path) => path.endsWith('.py') && !isInstalled(path),
  );
  const files = [...new Set(code.flatMap(foldersAbove))]
    .filter((folder) => isFolder(context.workspace, folder))
    .map((folder) => `${folder}sitecustomize.py`);
  const text = probeTexts()['python/bench_probe_forwarder.py'] ?? '';
  return {
    ...protection,
    restored: [...new Set([...protection.restored, ...files])],
    texts: new Map([...protection.texts, ...files.map((file): [string, string] => [file, text])]),
  };
}

/** False when the agent has removed the folder, or replaced it or a parent with a file or a link. */
function isFolder(workspace: string, folder: string): boolean {
  let path = workspace;
  return folder.split('/').every((name) => {
    path = join(path, name);
    return lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
  });
}
