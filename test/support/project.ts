import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';

export const ROOT = join(import.meta.dirname, '../..');

export class Link {
  constructor(readonly target: string) {}
}

/**
 * A temporary folder that holds the given files and goes when the test ends. An object is written as YAML, a `Link`
 * as a symbolic link, and text that starts with `#!` is executable.
 */
export function project(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'bench-test-')));
  // A harness that root must not run has to reach its workspace as another user.
  chmodSync(dir, 0o711);
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const file = join(dir, name);
    mkdirSync(dirname(file), { recursive: true });
    if (content instanceof Link) symlinkSync(content.target, file);
    else if (Buffer.isBuffer(content)) writeFileSync(file, content);
    else if (typeof content !== 'string') writeFileSync(file, stringify(content));
    else writeFileSync(file, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  }
  return dir;
}
