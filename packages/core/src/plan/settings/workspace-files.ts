import { posix } from 'node:path';
import { report, type Scope } from '../scope/scope.js';

/** Matches a normalized path. */
export const LEAVES_WORKSPACE = /^(\/|~\/|\.\.(\/|$))/;

/** Checks that each path of `workspace.files` names a distinct file inside the workspace. */
export function checkWorkspaceFiles(scope: Scope, paths: readonly string[]): void {
  const normal = paths.map((path) => posix.normalize(path));
  const lastAt = new Map(normal.map((path, index) => [path, index]));
  normal.forEach((path, index) => {
    const written = paths[index] ?? path;
    const key = ['workspace', 'files', written];
    const clashes = [...path.matchAll(/\/|$/g)].map(({ index: end }) => lastAt.get(path.slice(0, end)));
    const other = paths[clashes.find((at) => at !== undefined && at !== index) ?? -1];
    if (LEAVES_WORKSPACE.test(path)) {
      const fix = 'write a relative path that stays inside';
      report(scope, key, { kind: 'security', message: `"${written}" leaves the workspace`, fix });
    } else if (path === '.' || path.endsWith('/')) {
      report(scope, key, { message: `"${written}" names a folder`, fix: 'name a file' });
    } else if (path.includes('{{')) {
      report(scope, key, {
        message: 'placeholders are filled in the text, not in the path',
        fix: 'write a plain path',
      });
    } else if (other !== undefined) {
      report(scope, key, {
        message: `"${written}" cannot stand beside the file "${other}"`,
        fix: 'keep one of the two',
      });
    }
  });
}
