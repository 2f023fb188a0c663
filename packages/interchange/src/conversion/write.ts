import { lstatSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { firstFew } from '@bench/core/figures';
import { BenchError, copy, isInside, realPath, removeFolder } from '@bench/core/system';
import type { Conversion, Converted } from './conversion.js';

const SHOWN = 10;

/** Writes every item. When a target exists and `force` is off, it writes none. */
export async function writeConversion(
  { converted }: Conversion,
  { out, source, force }: { out: string; source: string; force: boolean },
): Promise<void> {
  refuseClashes(converted, out, source);
  const taken = converted
    .map(({ path }) => join(out, path))
    .filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken.length > 0 && !force) {
    const shown = firstFew(taken, SHOWN);
    throw new BenchError(
      `Nothing was written, since these exist already:\n  ${shown.join('\n  ')}\nName another --out, or add --force to replace them.`,
    );
  }

  mkdirSync(out, { recursive: true });
  const stage = mkdtempSync(join(out, '.bench-'));
  try {
    for (const item of converted) await writeItem(item, stage);
    for (const { path } of converted) {
      mkdirSync(dirname(join(out, path)), { recursive: true });
      removeFolder(join(out, path));
      renameSync(join(stage, path), join(out, path));
    }
  } finally {
    removeFolder(stage);
  }
}

function refuseClashes(converted: readonly Converted[], out: string, source: string): void {
  const [realOut, realSource] = [realPath(out), realPath(source)];
  // Some file systems ignore letter case.
  const owners = new Map<string, string>();
  for (const { path, source: from } of converted) {
    const target = join(realOut, path);
    const other = owners.get(path.toLowerCase());
    if (other) throw new BenchError(`${other} and ${from} would both be written to ${path}. Rename one.`);
    owners.set(path.toLowerCase(), from);
    if (target === realOut || !isInside(realOut, target)) {
      throw new BenchError(`${from} would be written outside ${out}`, { exitCode: 3 });
    }
    if (isInside(target, realSource) || isInside(target, realPath(from))) {
      throw new BenchError(`${target} would replace the source. Name another --out.`);
    }
  }
}

async function writeItem({ path, source, files }: Converted, stage: string): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const file = join(stage, name);
    // Compares real paths, since an earlier copy may have created a symbolic link.
    if (!isInside(join(realPath(stage), path), realPath(file))) {
      throw new BenchError(`${source} has a file, ${name}, that would be written outside ${path}`, { exitCode: 3 });
    }
    mkdirSync(dirname(file), { recursive: true });
    if ('copyOf' in content) await copy(content.copyOf, file);
    else
      writeFileSync(file, 'text' in content ? content.text : content.bytes, {
        mode: content.executable ? 0o777 : 0o666,
      });
  }
}
