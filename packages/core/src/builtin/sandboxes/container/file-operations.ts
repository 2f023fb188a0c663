import type { SandboxUser } from '../../../spec/spi/sandbox.js';
import { containsPath } from '../../../system/files/paths.js';
import { callEngineOrThrow, type Engine, type Image, runFlags } from './engine.js';
import { bindFlag } from './mounts.js';

const COPY_DIR = '/.bench/copy';

/** Recreates each folder empty. It first removes any file or dead link that the agent left in place of a parent. */
const RECREATE_SCRIPT = `set -e
for dir; do
  above=$dir
  while above=\${above%/*}; [ -n "$above" ]; do [ -d "$above" ] || rm -f "$above"; done
  rm -rf "$dir"
  mkdir -p "$dir"
  chmod 777 "$dir"
done`;

const asRoot = (container: string, script: string, ...args: string[]): string[] => [
  ...['exec', '--user=0:0', '--workdir=/', container, '/bin/sh', '-c', script, 'sh'],
  ...args,
];

/** Copies a folder of the image to the host, using a short-lived container. */
export async function copyOut(
  image: Image,
  { from, to, owner }: { from: string; to: string; owner: SandboxUser },
): Promise<void> {
  const handOver = owner.uid === 0 ? '' : ` && chown -hR ${owner.uid}:${owner.gid} ${COPY_DIR}`;
  const script = `[ -d "$1" ] || exit 0; cp -a "$1/." ${COPY_DIR}${handOver}`;
  const flags = [...runFlags(image), bindFlag(to, COPY_DIR, 'write')];
  await callEngineOrThrow(image.engine, `copy ${from} to the workspace`, [
    ...flags,
    image.name,
    '-c',
    script,
    'sh',
    from,
  ]);
}

/** @param shared the container paths that are writable mounts of the host, and so must not be removed */
export async function recreateFolders(
  engine: Engine,
  container: string,
  folders: Record<string, string | null>,
  shared: readonly string[],
): Promise<void> {
  const paths = Object.keys(folders);
  if (paths.length === 0) return;
  for (const path of paths) {
    const held = shared.find((place) => containsPath(path, place));
    if (held) throw new Error(`${path} cannot be made anew, since the trial's own ${held} would go with it`);
  }
  await callEngineOrThrow(engine, `empty ${paths.join(' and ')}`, asRoot(container, RECREATE_SCRIPT, ...paths));
  for (const [path, source] of Object.entries(folders)) {
    if (source) await callEngineOrThrow(engine, `take ${path}`, ['cp', `${source}/.`, `${container}:${path}`]);
  }
}

export async function readInside(engine: Engine, container: string, path: string): Promise<string | undefined> {
  const output = await callEngineOrThrow(
    engine,
    `read ${path}`,
    asRoot(container, '[ -f "$1" ] || exit 0; printf +; cat "$1"', path),
  );
  return output === '' ? undefined : output.slice(1);
}

export async function chownInside(
  engine: Engine,
  container: string,
  user: SandboxUser,
  folders: string[],
): Promise<void> {
  const script = `chown -hR ${user.uid}:${user.gid} "$@"`;
  await callEngineOrThrow(engine, "change the owner of the trial's folders", asRoot(container, script, ...folders));
}
