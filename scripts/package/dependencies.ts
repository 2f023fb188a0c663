// The root is the one installable package, so it depends on all that the workspace's packages do. Those it names as
// `file:` folders inside itself: npm links them into the user's node_modules, and asks no registry for their names.
// Rewrites package.json; with --check, fails where it would change it.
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

const root = readManifest('.');
const dependencies = Object.fromEntries([...ranges].sort(([a], [b]) => (a < b ? -1 : 1)));
if (!process.argv.includes('--check')) {
  writeFileSync('package.json', `${JSON.stringify({ ...root, dependencies }, null, 2)}\n`);
} else if (!isDeepStrictEqual(root.dependencies, dependencies)) {
  console.error("package.json does not hold the dependencies of the workspace's packages: run pnpm root-dependencies");
  process.exitCode = 1;
}
