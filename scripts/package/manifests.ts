// The root is the one installable package, so it depends on all that the workspace's packages do. Those it names as
// `file:` folders inside itself: npm links them into the user's node_modules, and asks no registry for their names.
// The CLI in turn depends on every folder of harnesses/.
// Rewrites the two package.json files; with --check, fails where it would change one.
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readManifest, workspacePackages } from './workspace.js';

const packages = workspacePackages();
const ranges = new Map(packages.map(({ manifest, shippedDir }) => [manifest.name, `file:${shippedDir}`]));
for (const { dir, manifest } of packages) {
  for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
    if (range.startsWith('workspace:')) continue;
    const other = ranges.get(name) ?? range;
    if (other !== range) throw new Error(`${dir} wants ${name}@${range}, and another package ${other}: use one range`);
    ranges.set(name, range);
  }
}

function setDependencies(dir: string, entries: Iterable<[string, string]>): void {
  const manifest = readManifest(dir);
  const dependencies = Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
  if (isDeepStrictEqual(manifest.dependencies, dependencies)) return;
  if (process.argv.includes('--check')) {
    console.error(`${dir}/package.json does not match the workspace's packages: run pnpm manifests`);
    process.exitCode = 1;
  } else writeFileSync(`${dir}/package.json`, `${JSON.stringify({ ...manifest, dependencies }, null, 2)}\n`);
}

const CLI = 'packages/cli';
const own = Object.entries(readManifest(CLI).dependencies ?? {}).filter(
  ([name]) => !name.startsWith('@bench/harness-'),
);
const harnesses = packages.filter(({ dir }) => dir.startsWith('harnesses/'));
setDependencies(CLI, [...own, ...harnesses.map(({ manifest }): [string, string] => [manifest.name, 'workspace:*'])]);
setDependencies('.', ranges);
