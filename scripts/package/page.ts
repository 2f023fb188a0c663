// Bundles the HTML report's page, which runs in a browser. Its libraries are development dependencies of the root.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licensesOf } from './licenses.js';

export async function buildPage(dir: string): Promise<void> {
  const outdir = `${dir}/dist/page`;
  const { metafile } = await build({
    entryPoints: [`${dir}/page/main.tsx`, `${dir}/page/style.css`],
    outdir,
    // From its source, since the core may not be built yet.
    alias: { '@bench/core/figures': './packages/core/src/entries/figures.ts' },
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
