import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const IMPORTS = { api: ['orders', 'users'], orders: ['store'], users: ['store'], store: [] };

/** A setup hook: it writes the modules that the agent is to draw. */
export async function seedModules({ workspace }) {
  await mkdir(join(workspace, 'src'));
  for (const [name, imports] of Object.entries(IMPORTS)) {
    const lines = [...imports.map((other) => `import './${other}.mjs';`), `export const name = '${name}';`];
    await writeFile(join(workspace, 'src', `${name}.mjs`), `${lines.join('\n')}\n`);
  }
}
