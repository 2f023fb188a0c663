import { posix } from 'node:path';
import { type BytePath, parentOf } from './manifest.js';

/** The names of what package managers, compilers and test runners generate. No source file has such a name. */
const NAMES = new Set([
  ...['node_modules', '.npm', '.pnpm-store', '.next', '.nuxt', '.svelte-kit', '.turbo', '.parcel-cache', '.vite'],
  ...['.eslintcache', '.nyc_output'],
  ...['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.hypothesis', '.tox', '.nox', '.coverage'],
  ...['.venv', 'site-packages', '.ipynb_checkpoints'],
  ...['.gradle', '.dart_tool', '.zig-cache', '.terraform', '.cache', '.DS_Store'],
]);
const ENDINGS = /\.(pyc|pyo|egg-info|tsbuildinfo)$/;

/** A Python virtual environment may have any name, and may share its folder with source. */
const PARTS_OF_A_VENV = new Set(['pyvenv.cfg', 'bin', 'include', 'lib', 'lib64', 'share', '.gitignore']);

/** Whether the name of the path, or of a folder above it, is that of a cache. */
export function hasCacheName(path: string): boolean {
  return path.split('/').some(isCacheName);
}

function isCacheName(name: string): boolean {
  return NAMES.has(name) || ENDINGS.test(name);
}

export interface Markers {
  /** Whether a folder has a file of that name. */
  holds(folder: BytePath, name: string): boolean;
  /** Whether the starting workspace had the path but not the marker. Adding a marker cannot make it a cache. */
  wasGivenWithout?(path: BytePath, marker: BytePath): boolean;
}

/** Whether the entry itself is a cache, by its name or by a marker file. The folders above it are not checked. */
export function isCache(path: BytePath, isFolder: boolean, markers: Markers): boolean {
  const [parent, name] = [parentOf(path), posix.basename(path)];
  const isMarked = (folder: BytePath, marker: string): boolean =>
    markers.holds(folder, marker) && !markers.wasGivenWithout?.(path, posix.join(folder, marker));
  if (isCacheName(name)) return true;
  if (PARTS_OF_A_VENV.has(name) && isMarked(parent, 'pyvenv.cfg')) return true;
  if (!isFolder) return false;
  if (name === 'target' && (isMarked(parent, 'Cargo.toml') || isMarked(parent, 'pom.xml'))) return true;
  return isMarked(path, 'CACHEDIR.TAG');
}
