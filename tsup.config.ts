import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { defineConfig, type Options } from 'tsup';
import { buildGrader, GRADER } from './scripts/package/grader.js';
import { licensesOf } from './scripts/package/licenses.js';
import { buildPage } from './scripts/package/page.js';
import { type WorkspacePackage, workspacePackages } from './scripts/package/workspace.js';

/**
 * The core holds a copy of the `yaml` package's ES build. The one that Node would load is 72 files, and reads a debug
 * variable from the environment for each token: with it, a plan of 1,000 tasks takes a tenth longer.
 */
const YAML = join(createRequire(import.meta.url).resolve('yaml/package.json'), '../browser/index.js');

/** A package's entry points are its `exports`, `imports` and `bin`: `dist/NAME.js` is built from `src/NAME.ts`. */
function configOf({ dir, manifest }: WorkspacePackage): Options {
  const outputs = [
    ...Object.values({ ...manifest.exports, ...manifest.imports }).map((target) => target.default),
    ...Object.values(manifest.bin ?? {}),
  ];
  const names = outputs.map((output) => output.replace(/^\.\/dist\/|\.js$/g, ''));
  const bundlesYaml = manifest.name === '@bench/core';
  return {
    entry: Object.fromEntries(names.map((name) => [name, `${dir}/src/${name}.ts`])),
    outDir: `${dir}/dist`,
    format: 'esm',
    target: 'node20',
    noExternal: bundlesYaml ? ['yaml'] : [],
    esbuildOptions: (options) => {
      options.packages = 'external';
      if (bundlesYaml) options.alias = { yaml: YAML };
    },
    removeNodeProtocol: false,
    clean: true,
    silent: true,
    async onSuccess() {
      if (bundlesYaml) writeFileSync(`${dir}/dist/LICENSES.txt`, licensesOf([YAML]));
      if (existsSync(`${dir}/page`)) await buildPage(dir);
      if (existsSync(`${dir}/${GRADER}`)) await buildGrader(dir);
    },
  };
}

export default defineConfig(workspacePackages().map(configOf));
