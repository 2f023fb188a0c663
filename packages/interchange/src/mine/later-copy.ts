// A project's tools may depend on the project itself, and `prepare` then installs a release from after the commit.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { z } from '@bench/core/spi';
import { textOrEmpty, tryParseJson } from '@bench/core/system';
import type { FileEdit } from './git/change.js';
import { evenSpaces, tellingLines } from './prompt/code.js';

const LINE_LENGTH = 20;

const packageSchema = z.object({ name: z.string(), version: z.string() });

const packageIn = (text: string) => packageSchema.safeParse(tryParseJson(text)).data;

/**
 * A file among those that `prepare` left which has the fix, or belongs to a later version of the project.
 * @param manifest the parent's package.json. An npm package is known by its version, since its code may be compiled
 */
export function laterCopyIn(dir: string, edits: readonly FileEdit[], manifest: string): string | undefined {
  const own = packageIn(manifest);
  const fixes = edits
    .filter(({ role }) => role === 'source')
    .map(({ path, after, added }) => ({
      name: posix.basename(path),
      ofFix: tellingLines(added, LINE_LENGTH),
      ofFile: tellingLines(after.split('\n'), LINE_LENGTH),
    }));

  const isLater = (path: string): boolean => {
    if (own && path.endsWith(`/node_modules/${own.name}/package.json`)) {
      const version = packageIn(textOrEmpty(path))?.version ?? '';
      return version.localeCompare(own.version, 'en', { numeric: true }) > 0;
    }
    return fixes.some(({ name, ofFix, ofFile }) => {
      const text = path.endsWith(`/${name}`) ? evenSpaces(textOrEmpty(path)) : '';
      // Another package's file of that name may have the fix's few lines by chance, and not the rest too.
      return [ofFix, ofFile].every((lines) => lines.filter((line) => text.includes(line)).length > lines.length / 2);
    });
  };
  const found = readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .find(isLater);
  return found && posix.relative(dir, found);
}
