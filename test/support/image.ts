import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const run = (command, ...args) => execFileSync(command, args, { encoding: 'utf8' }).trim();

/** Without root, Podman keeps its images under HOME. */
export const engineEnv = { HOME: process.env.HOME, XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR };

/** The ids of an image that `makeImage` made, and of those built on it. */
export function imagesFrom(image) {
  const ids = run('podman', 'images', '--quiet', `--filter=label=test-image=${image}`).split('\n');
  return [...new Set(ids.filter(Boolean))];
}

export const removeImages = (image) => void run('podman', 'rmi', '--force', '--ignore', ...imagesFrom(image));

/** An image of this machine's own programs and their libraries, so that no registry is needed. */
export function makeImage(image, programs) {
  const dir = mkdtempSync(join(tmpdir(), 'bench-image-'));
  const root = join(dir, 'root');
  for (const name of programs) {
    const path = name === 'node' ? process.execPath : run('which', name);
    const libraries = run('ldd', path).match(/\/\S+/g) ?? [];
    cpSync(path, join(root, 'usr/bin', name), { dereference: true });
    for (const library of libraries) cpSync(library, join(root, library), { dereference: true });
  }
  for (const name of ['libdl.so.2', 'libpthread.so.0', 'librt.so.1']) {
    const library = run('ldd', '/bin/sh').match(/\/\S+\/(?=libc\.so)/)[0] + name;
    cpSync(library, join(root, library), { dereference: true });
  }
  run('ln', '-s', 'usr/bin', join(root, 'bin'));
  for (const name of ['tmp', 'installed']) mkdirSync(join(root, name));
  run('chmod', '1777', join(root, 'tmp'), join(root, 'installed'));
  run('tar', '-C', root, '-cf', join(dir, 'root.tar'), '.');
  const changes = ['--change=ENV FROM_IMAGE=yes', `--change=LABEL test-image=${image}`];
  run('podman', 'import', '--quiet', ...changes, join(dir, 'root.tar'), image);
  rmSync(dir, { recursive: true });
}
