import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const stubOf = (name) => `export function ${name}() {\n  throw new Error('${name} is not written yet');\n}\n`;

/** Starts a package in the workspace, with a stub for each function. */
export async function scaffold({ name, functions }, workspace) {
  const files = {
    'package.json': `${JSON.stringify({ name, version: '0.0.0', type: 'module', exports: './index.mjs' }, null, 2)}\n`,
    'index.mjs': functions.map(stubOf).join('\n'),
    'README.md': `# ${name}\n\n${functions.map((each) => `- \`${each}()\`\n`).join('')}`,
  };
  for (const [path, text] of Object.entries(files)) await writeFile(join(workspace, path), text, { flag: 'wx' });
  return `Created ${Object.keys(files).join(', ')}.`;
}
