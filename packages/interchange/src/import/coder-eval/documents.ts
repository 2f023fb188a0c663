import { dirname, join, relative } from 'node:path';
import { parseYaml, pathAndParents, readText, realPath, YamlFault } from '@bench/core/system';
import { globSync } from 'tinyglobby';
import { visit } from 'yaml';
import { Untranslatable } from './draft/draft.js';

export interface Found {
  file: string;
  kind: 'task' | 'experiment';
}

const KEY = /(?:^|[{,]\s*|^[ \t]*(?=["']))["']?(task_id|success_criteria|experiment_id)["']?\s*:/m;

/** coder-eval files have no fixed names, so they are found by their keys. An unreadable one is kept, to be reported. */
export function findDocuments(source: string, root: string): Found[] {
  const files =
    root === dirname(source)
      ? [source]
      : globSync('**/*.{yaml,yml}', { cwd: root, absolute: true, ignore: ['**/node_modules/**'] }).sort();
  // A link to a folder, even to the source itself, shows its files again. Each is taken once, at its own place.
  const byRealPath = new Map<string, string>();
  for (const file of files) {
    const real = realPath(file);
    if (!byRealPath.has(real) || real === join(realPath(root), relative(root, file))) byRealPath.set(real, file);
  }
  return [...byRealPath.values()].sort().flatMap((file) => {
    const read = readText(file);
    const key = 'fault' in read ? 'task_id' : KEY.exec(read.text)?.[1];
    return key ? { file, kind: key === 'experiment_id' ? 'experiment' : 'task' } : [];
  });
}

/** How many task files each real path is or holds. */
export function countTasks(found: readonly Found[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { file } of found.filter(({ kind }) => kind === 'task')) {
    for (const path of pathAndParents(realPath(file))) counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  return counts;
}

export function textOf(file: string): string {
  const read = readText(file);
  if ('fault' in read) throw new Untranslatable(`${file} ${read.fault}`);
  return read.text.replace(/\r\n?/g, '\n');
}

/** As PyYAML reads it: YAML 1.1, where `yes` is true but `y` is text, and the last of two equal keys wins. */
export function readDocument(file: string): unknown {
  const text = textOf(file);
  try {
    const document = parseYaml(text, { version: '1.1', uniqueKeys: false });
    visit(document, {
      Scalar(_key, node) {
        if (node.value instanceof Date || /^[yn.]$/i.test(node.source ?? '')) node.value = node.source;
      },
    });
    return document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw new Untranslatable(
      cause instanceof YamlFault ? `it ${cause.message}` : `it is not usable YAML: ${String(cause)}`,
    );
  }
}
