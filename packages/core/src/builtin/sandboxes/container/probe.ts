import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { SandboxReadiness, SandboxUser } from '../../../spec/spi/sandbox.js';
import { messageOf } from '../../../system/errors.js';
import { benchUser, callEngine, type Image, runFlags } from './engine.js';
import { NOT_PROCESS_ONE, REQUIRE_PROCESS_ONE } from './init.js';
import { bindFlag } from './mounts.js';

const PROBE_DIR = '/.bench/probe';
const PROBE_FILE = 'written';

/** Writes a file, then prints the limits in force under either version of cgroups. */
const SCRIPT = `${REQUIRE_PROCESS_ONE}
echo >${PROBE_DIR}/${PROBE_FILE}
cd /sys/fs/cgroup 2>/dev/null
for file in memory.max memory/memory.limit_in_bytes; do [ -r $file ] && read -r n <$file && echo "memory $n"; done
for file in cpu.max cpu/cpu.cfs_quota_us; do [ -r $file ] && read -r n _ <$file && echo "cpu $n"; done
exit 0`;

export type Refusal = Extract<SandboxReadiness, { reason: string }>;

/**
 * Checks that trials can run, by starting one container with a new folder in `parent` as its workspace. Returns the
 * reason if they cannot.
 */
export async function probeContainer(
  image: Image,
  parent: string,
  user: SandboxUser = benchUser(),
): Promise<Refusal | undefined> {
  const { engine, name } = image;
  let folder: string;
  try {
    folder = mkdtempSync(join(parent, 'bench-probe-'));
  } catch (error) {
    return {
      reason: `no workspace can be made in ${parent} (${messageOf(error)})`,
      fix: 'give --workspaces-dir another folder',
    };
  }
  try {
    chownSync(folder, user.uid, user.gid);
    const { failed, stdout, stderr, shortMessage } = await callEngine(engine, [
      ...runFlags(image),
      ...[`--user=${user.uid}:${user.gid}`, bindFlag(folder, PROBE_DIR, 'write')],
      ...[name, '-c', SCRIPT],
    ]);
    if (stderr.includes(NOT_PROCESS_ONE)) {
      return {
        reason: `${engine.name} gives the container no PID namespace of its own, or starts an init in it, so bench cannot safely end its processes`,
        fix: "remove pidns and init from the engine's settings; where docker is Podman under another name, set sandbox.engine to podman",
      };
    }
    if (failed) {
      return {
        reason: `a container of ${name} does not start (${stderr.trim() || shortMessage})`,
        fix: `the image needs /bin/sh, and ${engine.name} must be able to run it with these limits and to mount a folder of ${parent}`,
      };
    }
    if (!existsSync(join(folder, PROBE_FILE))) {
      return {
        reason: `the user ${user.uid} in a container of ${engine.name} cannot write that user's folders in ${parent}, so no agent could write its workspace`,
        fix: 'rootless Docker and userns-remap give the container other user ids: use Podman, or Docker without them; an engine in a virtual machine must share that folder, or be given another with --workspaces-dir',
      };
    }
    return ignoredLimits(image, stdout);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** An engine only warns about a limit that it cannot set, so check the limits that the container printed. */
function ignoredLimits({ engine, options: { cpus, memory_mb } }: Image, printed: string): Refusal | undefined {
  const limit = (name: string): number => Number(new RegExp(`^${name} (\\d+)$`, 'm').exec(printed)?.[1]);
  const ignored = [
    ...(memory_mb === undefined || limit('memory') <= memory_mb * 2 ** 20 ? [] : ['memory_mb']),
    ...(cpus === undefined || limit('cpu') > 0 ? [] : ['cpus']),
  ];
  if (ignored.length === 0) return undefined;
  const fix = "remove it, or delegate the cgroup controllers cpu and memory to bench's user";
  return { reason: `${engine.name} does not enforce ${ignored.join(' and ')} here`, fix };
}
