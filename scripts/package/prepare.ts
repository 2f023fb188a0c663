// Fills dist/ with what `npm pack` and an install from git ship: each package's build, types and manifest.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type WorkspacePackage, workspacePackages } from './workspace.js';

const TYPES = '.cache/shipped-types';
const INPUTS = ['pnpm-lock.yaml', 'tsconfig.json', 'tsup.config.ts', 'scripts/package', 'packages', 'harnesses'];
/** The digest of the inputs that dist/ was made from. */
const STAMP = `${TYPES}/stamp`;

/** In a clone that npm installed, no workspace link leads to the sources, so `paths` does. */
function emitTypes(packages: WorkspacePackage[]): void {
  const paths = packages.flatMap(({ dir, manifest }) =>
    Object.entries(manifest.exports ?? {}).map(([subpath, target]) => [
      manifest.name + subpath.slice(1),
      [resolve(dir, target['@bench/source'])],
    ]),
  );
  const compilerOptions = { noCheck: true, incremental: false, tsBuildInfoFile: null, outDir: '.' };
  const config = {
    extends: resolve('tsconfig.json'),
    compilerOptions: { ...compilerOptions, paths: Object.fromEntries(paths) },
    include: packages.map(({ dir }) => resolve(dir, 'src')),
    exclude: [],
  };
  rmSync(TYPES, { recursive: true, force: true });
  mkdirSync(TYPES, { recursive: true });
  writeFileSync(`${TYPES}/tsconfig.json`, JSON.stringify(config));
  execFileSync('tsc', ['--project', TYPES], { stdio: 'inherit' });
}

function ship({ dir, shippedDir, manifest }: WorkspacePackage): void {
  for (const entry of manifest.files ?? []) cpSync(`${dir}/${entry}`, `${shippedDir}/${entry}`, { recursive: true });
  cpSync(`${TYPES}/${dir}/src`, `${shippedDir}/dist/types`, { recursive: true });
  // The root package holds the dependencies and the command.
  const left = ['dependencies', 'devDependencies', 'bin', '@bench/source'];
  const text = JSON.stringify(manifest, (key, value) => (left.includes(key) ? undefined : value), 2);
  writeFileSync(`${shippedDir}/package.json`, `${text}\n`);
}

// `pnpm install` runs this script too. A checkout that scripts/setup made has a use for dist/ only when it is packed.
if (!existsSync('.tools') || process.env.npm_command === 'pack') {
  // To install from git, npm runs this script twice in its clone.
  const digest = execFileSync(process.execPath, ['scripts/digest.mjs', ...INPUTS], { encoding: 'utf8' });
  if (!existsSync('dist') || !existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== digest) {
    const packages = workspacePackages();
    execFileSync('tsup', { stdio: 'inherit' });
    emitTypes(packages);
    rmSync('dist', { recursive: true, force: true });
    packages.forEach(ship);
    writeFileSync(STAMP, digest);
  }
}
