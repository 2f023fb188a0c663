import { isBuiltin } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { pathAndParents, realPath, statOf } from './paths.js';
import { textOrEmpty } from './text.js';

const MODULE = /\.[cm]?[jt]s$/;
/** Also matches text that is no import, as in a comment. Such a match names no file, or sends a spare one. */
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const ENDINGS = ['', '.js', '.json', '/index.js'];

const names = z.record(z.string(), z.unknown()).optional();
const manifestSchema = z.object({ dependencies: names, optionalDependencies: names, peerDependencies: names });

/** Works out which files and packages Node loads for a module, from the imports that are written out in it. */
export class Imports {
  private readonly direct = new Map<string, string[]>();

  /** All that `file` loads, directly or not. Empty for a file that is not a module. */
  of(file: string): string[] {
    return this.follow(file, () => true);
  }

  /** The same without packages and their manifests: the files that were written along with `file`. */
  ownFilesOf(file: string): string[] {
    return this.follow(file, (path) => basename(path) !== 'package.json' && !path.includes('/node_modules/'));
  }

  private follow(file: string, isWanted: (path: string) => boolean): string[] {
    if (!statOf(file)?.isFile()) return [];
    const found = new Set([file]);
    for (const path of found) {
      const real = realPath(path);
      const next = this.direct.get(real) ?? (statOf(real)?.isDirectory() ? packagesOf(real) : importsOf(real));
      this.direct.set(real, next);
      for (const one of next.filter(isWanted)) found.add(one);
    }
    return [...found].slice(1);
  }
}

function importsOf(file: string): string[] {
  if (!MODULE.test(file)) return [];
  const dir = dirname(file);
  const imported = [...textOrEmpty(file).matchAll(SPECIFIER)].map(([, specifier = '']) =>
    specifier.startsWith('.')
      ? ENDINGS.map((ending) => resolve(dir, specifier + ending)).find((path) => statOf(path)?.isFile())
      : installed(specifier, dir),
  );
  // Node reads the nearest package.json to decide whether a .js file is an ES module.
  const manifest = nearest(dir, 'package.json');
  return [manifest, ...imported].filter((path) => path !== undefined);
}

function packagesOf(dir: string): string[] {
  try {
    const groups = Object.values(manifestSchema.parse(JSON.parse(textOrEmpty(join(dir, 'package.json')))));
    return groups.flatMap((group) => Object.keys(group ?? {})).flatMap((name) => installed(name, dir) ?? []);
  } catch {
    // Node needs no manifest to load a package.
    return [];
  }
}

function installed(specifier: string, from: string): string | undefined {
  const name = /^(@[\w.-]+\/)?\w[\w.-]*/.exec(specifier)?.[0];
  return name && !isBuiltin(specifier) ? nearest(from, join('node_modules', name)) : undefined;
}

function nearest(dir: string, name: string): string | undefined {
  return pathAndParents(dir)
    .map((folder) => join(folder, name))
    .find(statOf);
}
