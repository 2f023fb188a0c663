import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';

interface Manifest {
  exports?: Record<string, { default: string }>;
  bin?: Record<string, string>;
}

/** A package's entry points are its `exports` and `bin`: `dist/NAME.js` is built from `src/NAME.ts`. */
function configOf(dir: string): Options {
  const manifest: Manifest = JSON.parse(readFileSync(`${dir}/package.json`, 'utf8'));
  const outputs = [
    ...Object.values(manifest.exports ?? {}).map((target) => target.default),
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
  };
}

export default defineConfig(
  ['packages', 'harnesses'].flatMap((group) => readdirSync(group).map((name) => configOf(`${group}/${name}`))),
);
