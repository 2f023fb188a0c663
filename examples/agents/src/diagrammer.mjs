import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';

const IMPORT = /^import\b[^'"]*['"]\.\/(\w+)\.mjs['"]/gm;

/** Draws which modules of a folder import which, as a Mermaid flowchart. */
export async function diagram({ folder, output }, workspace) {
  const files = (await readdir(join(workspace, folder))).filter((file) => file.endsWith('.mjs')).sort();
  const edges = [];
  for (const file of files) {
    const source = await readFile(join(workspace, folder, file), 'utf8');
    for (const [, imported] of source.matchAll(IMPORT)) edges.push(`  ${basename(file, '.mjs')} --> ${imported}\n`);
  }
  await writeFile(join(workspace, output), `flowchart LR\n${edges.join('')}`);
  return `Drew ${edges.length} imports among ${files.length} modules in ${output}.`;
}
