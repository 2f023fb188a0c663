// Bundles the HTML report's page, which runs in a browser. Its libraries are development dependencies of the root.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';

export async function buildPage(dir: string): Promise<void> {
  const outdir = `${dir}/dist/page`;
  const { metafile } = await build({
    entryPoints: [`${dir}/page/main.tsx`, `${dir}/page/style.css`],
    outdir,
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

/** Each report holds a copy of these libraries, and so their notices. */
function licensesOf(files: string[]): string {
  const names = new Map<string, string>();
  for (const file of files) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
    if (folder && name) names.set(folder, name);
  }
  const notices = [...names].map(([folder, name]) => {
    const [license] = globSync('licen[cs]e*', { cwd: folder, absolute: true, caseSensitiveMatch: false });
    if (!license) throw new Error(`${folder} has no licence file`);
    return `${name}\n${readFileSync(license, 'utf8')}`;
  });
  return notices.sort().join('\n');
}
