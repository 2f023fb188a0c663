// Bundles the page of the HTML report and of the viewer, which runs in a browser. Its libraries are development dependencies of the root.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licensesOf } from './licenses.js';

export async function buildPage(dir: string): Promise<void> {
  const outdir = `${dir}/dist/page`;
  const { metafile } = await build({
    entryPoints: ['main.tsx', 'viewer.tsx', 'style.css'].map((name) => `${dir}/page/${name}`),
    outdir,
    // From its source, since the core may not be built yet.
    alias: Object.fromEntries(
      ['figures', 'transcript'].map((name) => [`@bench/core/${name}`, `./packages/core/src/entries/${name}.ts`]),
    ),
    bundle: true,
    minify: true,
    format: 'iife',
    target: ['chrome123', 'firefox121', 'safari17.5'],
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  });
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  writeFileSync(`${outdir}/licenses.txt`, licensesOf(bundled));
}
