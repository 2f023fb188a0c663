import { existsSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { buildGrader, GRADER } from './scripts/package/grader.js';
import { buildPage } from './scripts/package/page.js';
import { type WorkspacePackage, workspacePackages } from './scripts/package/workspace.js';

/** A package's entry points are its `exports`, `imports` and `bin`: `dist/NAME.js` is built from `src/NAME.ts`. */
function configOf({ dir, manifest }: WorkspacePackage): Options {
  const outputs = [
    ...Object.values({ ...manifest.exports, ...manifest.imports }).map((target) => target.default),
    ...Object.values(manifest.bin ?? {}),
  ];
  const names = outputs.map((output) => output.replace(/^\.\/dist\/|\.js$/g, ''));
  return {
    entry: Object.fromEntries(names.map((name) => [name, `${dir}/src/${name}.ts`])),
    outDir: `${dir}/dist`,
    format: 'esm',
    target: 'node20',
    esbuildOptions: (options) => {
      options.packages = 'external';
    },
    removeNodeProtocol: false,
    clean: true,
    silent: true,
    async onSuccess() {
      if (existsSync(`${dir}/page`)) await buildPage(dir);
      if (existsSync(`${dir}/${GRADER}`)) await buildGrader(dir);
    },
  };
}

export default defineConfig(workspacePackages().map(configOf));
