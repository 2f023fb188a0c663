import { extname, posix } from 'node:path';
import picomatch from 'picomatch';
import type { GradingContext } from '../spi/evaluator.js';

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

/** The files that the patterns name, or else those that the agent added or modified. */
export function selectFiles(
  { changes, given }: GradingContext,
  patterns: readonly string[] | undefined,
): { paths: string[]; unmatched: string[] } {
  const written = changes.filter(({ kind }) => kind !== 'deleted').map(({ path }) => path);
  if (!patterns) return { paths: written.filter((path) => !isInstalled(path)), unmatched: [] };
  const present = new Set([...given.paths(), ...written]);
  for (const { path, kind } of changes) if (kind === 'deleted') present.delete(path);
  const found = patterns.map((pattern) =>
    [...present].filter(matcher(pattern)).filter((path) => !isInstalled(path) || isInstalled(`${pattern}/`)),
  );
  return { paths: [...new Set(found.flat())].sort(), unmatched: patterns.filter((_, at) => !found[at]?.length) };
}

/** Whether the patterns leave room for a file of these kinds. */
export function maySelect(patterns: readonly string[] | undefined, extensions: readonly string[]): boolean {
  return patterns?.some((pattern) => !/\.\w+$/.test(pattern) || extensions.includes(extensionOf(pattern))) ?? true;
}
