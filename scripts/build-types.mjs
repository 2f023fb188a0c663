// One compiler pass covers the workspace; this hands each package its share of the declarations.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';

execFileSync('node_modules/.bin/tsc', { stdio: 'inherit' });
for (const group of ['packages', 'harnesses']) {
  for (const name of readdirSync(group)) {
    cpSync(`.cache/types/${group}/${name}/src`, `${group}/${name}/dist/types`, { recursive: true });
  }
}
