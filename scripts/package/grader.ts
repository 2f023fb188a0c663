// Bundles the built-in evaluators into one file, which grades an exported task where bench is not installed.
import { appendFileSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licensesOf } from './licenses.js';

export const GRADER = 'src/trial/standalone/main.ts';

export async function buildGrader(dir: string): Promise<void> {
  const outfile = `${dir}/dist/grader.mjs`;
  const { metafile } = await build({
    entryPoints: [`${dir}/${GRADER}`],
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    // The CommonJS libraries among them require Node's own modules.
    banner: {
      js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
    },
    plugins: [
      {
        name: 'probes',
        setup: (bundler) =>
          bundler.onLoad({ filter: /tests\/probe-texts\.ts$/ }, () => ({
            contents: `export const probeTexts = () => (${readFileSync(`${dir}/dist/probes.json`, 'utf8')});`,
          })),
      },
    ],
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  });
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  appendFileSync(outfile, licensesOf(bundled).replace(/^/gm, '// '));
}
