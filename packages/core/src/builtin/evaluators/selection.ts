import { extname, posix } from 'node:path';
import picomatch from 'picomatch';
import type { FileChange, GradingContext } from '../../spec/spi/evaluator.js';
import { hasCacheName } from '../../system/files/caches.js';

const INSTALLED = /(^|\/)(node_modules|\.venv|site-packages|__pycache__)\//;

export const PYTHON = ['.py', '.pyi'];
export const JAVASCRIPT = ['.js', '.mjs', '.cjs', '.jsx', '.ts', '.mts', '.cts', '.tsx'];

export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}

export function extensionOf(path: string): string {
  return extname(path).toLowerCase();
}

/** A pattern is a path, a folder or a glob. A name such as `[id].ts` also matches itself. */
export function matcher(pattern: string): (path: string) => boolean {
  const plain = posix.normalize(pattern).replace(/\/$/, '');
  const matches = picomatch(plain, { dot: true, nonegate: true });
  return (path) => plain === '.' || path === plain || path.startsWith(`${plain}/`) || matches(path);
}

/**
 * The ignored changes that a pattern both matches and names explicitly, by the ignored folder or file. So `dist/**` and
 * `*.log` select ignored files, but `src` does not select `src/__pycache__`, and `**` selects none.
 */
export function namedIgnored(ignoredChanges: readonly FileChange[], pattern: string): FileChange[] {
  const matches = matcher(pattern);
  const steps = posix.normalize(pattern).split('/');
  const last = steps.at(-1) ?? '';
  const isFileNamed = /[^*.]/.test(last) ? matcher(last) : () => false;
  return ignoredChanges.filter(({ path, ignoredAt: place = path }) => {
    const name = posix.basename(place);
    return matches(path) && (steps.includes(name) || (place === path && isFileNamed(name)));
  });
}

/** The files that the patterns name, or else those that the agent added or modified. */
export function selectFiles(
  { changes, ignoredChanges, given }: GradingContext,
  patterns: readonly string[] | undefined,
): { paths: string[]; unmatched: string[] } {
  const writtenOf = (some: readonly FileChange[]): string[] =>
    some.filter(({ kind }) => kind !== 'deleted').map(({ path }) => path);
  if (!patterns) return { paths: writtenOf(changes).filter((path) => !isInstalled(path)), unmatched: [] };
  const present = new Set([...given.paths(), ...writtenOf(changes)]);
  for (const { path, kind } of [...changes, ...ignoredChanges]) if (kind === 'deleted') present.delete(path);
  const found = patterns.map((pattern) => {
    const select = (paths: readonly string[]): string[] =>
      paths.filter(matcher(pattern)).filter((path) => !isInstalled(path) || isInstalled(`${pattern}/`));
    const named = select([...present, ...writtenOf(namedIgnored(ignoredChanges, pattern))]);
    // A pattern that fits nothing else can only mean the ignored files.
    return named.length > 0 ? named : select(writtenOf(ignoredChanges).filter((path) => !hasCacheName(path)));
  });
  return { paths: [...new Set(found.flat())].sort(), unmatched: patterns.filter((_, at) => !found[at]?.length) };
}

/** Whether the patterns could select a file with one of these extensions. */
export function maySelect(patterns: readonly string[] | undefined, extensions: readonly string[]): boolean {
  return patterns?.some((pattern) => !/\.\w+$/.test(pattern) || extensions.includes(extensionOf(pattern))) ?? true;
}
