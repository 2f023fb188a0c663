import { chmodSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { project } from '../../../test/support/project.js';

const PRODUCT = `import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
readFileSync(new URL('own/data', import.meta.url));
execFileSync('cat', [import.meta.dirname + '/own/child']);
if (process.argv[2]) readFileSync(process.argv[2]);
console.log('product ran');
`;

/** A repository under study, whose product reads the files in `own`. Any user can read it. */
export function studied(names) {
  const files = Object.fromEntries(names.map((name) => [name, '// text\n']));
  const root = realpathSync(project({ 'product.mjs': PRODUCT, 'own/data': '', 'own/child': '', ...files }));
  chmodSync(root, 0o755);
  return { root, policy: { root, observe: 'syscalls', commands: [['node', '{{policy_root}}/product.mjs']] } };
}

export function observed(trialDir, root) {
  const lines = readFileSync(join(trialDir, 'syscalls.jsonl'), 'utf8').split('\n').filter(Boolean);
  const entries = lines.map((line) => JSON.parse(line));
  const inRoot = entries.filter(({ path }) => path?.startsWith(`${root}/`));
  const names = (succeeded) =>
    inRoot
      .filter((read) => read.succeeded === succeeded)
      .map(({ path, kind }) => relative(root, path) + (kind === 'folder' ? '/' : ''))
      .sort();
  return { entries, read: names(true), tried: names(false), gap: entries[0]?.gap };
}
