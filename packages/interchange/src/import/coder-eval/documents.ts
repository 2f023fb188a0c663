import { dirname } from 'node:path';
import { parseYaml, readText, YamlFault } from '@bench/core/system';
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
  return files.flatMap((file) => {
    const read = readText(file);
    const key = 'fault' in read ? 'task_id' : KEY.exec(read.text)?.[1];
    return key ? { file, kind: key === 'experiment_id' ? 'experiment' : 'task' } : [];
  });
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
