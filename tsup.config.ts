import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Options } from 'tsup';
import { buildGrader, GRADER } from './scripts/package/grader.js';
import { licensesOf } from './scripts/package/licenses.js';
import { buildPage } from './scripts/package/page.js';
import { buildProbes, PROBES } from './scripts/package/probes.js';
import { REQUIRE_BANNER } from './scripts/package/require-banner.js';
import { type WorkspacePackage, workspacePackages } from './scripts/package/workspace.js';

const { resolve } = createRequire(import.meta.url);

/** By package, the libraries of which it holds a copy because that starts sooner, each with its entry point. */
const BUNDLED: Record<string, Record<string, string>> = {
  '@bench/core': {
    // Its ES build: the one that Node would load is 72 files, and reads a debug variable for each token.
    yaml: join(resolve('yaml/package.json'), '../browser/index.js'),
    // Node would load these as 95, 9 and 7 files.
    zod: join(resolve('zod/package.json'), '../index.js'),
    'csv-parse/sync': fileURLToPath(import.meta.resolve('csv-parse/sync')),
    picomatch: resolve('picomatch'),
  },
  // To import it, Node would first start its parser of CommonJS exports.
  '@bench/cli': { commander: join(resolve('commander'), '../esm.mjs') },
};

/** A package's entry points are its `exports`, `imports` and `bin`: `dist/NAME.js` is built from `src/NAME.ts`. */
function configOf({ dir, manifest }: WorkspacePackage): Options {
  const outputs = [
    ...Object.values({ ...manifest.exports, ...manifest.imports }).map((target) => target.default),
    ...Object.values(manifest.bin ?? {}),
  ];
  const names = outputs
    .filter((output) => output.endsWith('.js'))
    .map((output) => output.replace(/^\.\/dist\/|\.js$/g, ''));
  const bundled = BUNDLED[manifest.name];
  return {
    entry: Object.fromEntries(names.map((name) => [name, `${dir}/src/${name}.ts`])),
    outDir: `${dir}/dist`,
    format: 'esm',
    target: 'node20',
    noExternal: Object.keys(bundled ?? {}),
    esbuildOptions: (options) => {
      options.packages = 'external';
      options.alias = bundled;
      if (bundled) options.banner = REQUIRE_BANNER;
    },
    removeNodeProtocol: false,
    clean: true,
    silent: true,
    async onSuccess() {
      if (bundled) writeFileSync(`${dir}/dist/LICENSES.txt`, licensesOf(Object.values(bundled)));
      if (existsSync(`${dir}/page`)) await buildPage(dir);
      if (existsSync(`${dir}/${PROBES}`)) await buildProbes(dir);
      if (existsSync(`${dir}/${GRADER}`)) await buildGrader(dir);
    },
  };
}

export default defineConfig(workspacePackages().map(configOf));
