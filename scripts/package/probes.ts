// Gathers the probes, which report tests from inside a grader's runner, into one file of texts by name.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

export const PROBES = 'probes';

/** By the name that each has among the probes of a trial. */
const BUNDLES = {
  'node.cjs': 'hook',
  'jest-reporter.cjs': 'jest-reporter',
  'node_modules/jest-setup.cjs': 'jest-setup',
  'vitest-reporter.mjs': 'vitest-reporter',
  'vitest-setup.mjs': 'vitest-setup',
};

export async function buildProbes(dir: string): Promise<void> {
  const texts: Record<string, string> = {};
  for (const [name, source] of Object.entries(BUNDLES)) {
    const { outputFiles } = await build({
      entryPoints: [`${dir}/${PROBES}/node/${source}.ts`],
      bundle: true,
      write: false,
      platform: 'node',
      format: name.endsWith('.mjs') ? 'esm' : 'cjs',
      // The project under test chooses the Node, and it may be old.
      target: 'node12',
      external: ['vitest'],
      logLevel: 'warning',
    });
    texts[name] = outputFiles.map(({ text }) => text).join('');
  }
  for (const [folder, prefix] of Object.entries({ python: 'python/', shell: '' })) {
    for (const name of readdirSync(`${dir}/${PROBES}/${folder}`).filter((name) => /\.(py|sh|sed)$/.test(name))) {
      texts[prefix + name] = readFileSync(`${dir}/${PROBES}/${folder}/${name}`, 'utf8');
    }
  }
  writeFileSync(`${dir}/dist/probes.json`, JSON.stringify(texts));
}
