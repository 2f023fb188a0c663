import type { SandboxMachine, SandboxReadiness } from '../../spi/sandbox.js';
import { call, findEngine, runFlags, settingsOf } from './engine.js';
import { ContainerSession } from './session.js';
import type { ContainerOptions } from './settings.js';

/** Prints the limits in force, under either version of cgroups. An engine that cannot set one only warns. */
const LIMITS = `cd /sys/fs/cgroup 2>/dev/null
for file in memory.max memory/memory.limit_in_bytes; do [ -r $file ] && read -r n <$file && echo "memory $n"; done
for file in cpu.max cpu/cpu.cfs_quota_us; do [ -r $file ] && read -r n _ <$file && echo "cpu $n"; done
exit 0`;

/** Starts one container, to see that the image runs and that its limits hold. */
export async function prepareContainer(options: ContainerOptions, { env }: SandboxMachine): Promise<SandboxReadiness> {
  const { container: image, cpus, memory_mb } = options;
  const engine = findEngine(options.engine, env);
  if (!engine) {
    return {
      reason: `${options.engine ?? 'podman or docker'} is not on PATH`,
      fix: 'install it, or use another sandbox',
    };
  }
  const settings = await settingsOf(engine, options);
  if (!settings) {
    const fix = `build it, or run: ${engine.name} pull ${image}; an imported task has an image.sh for this; if it is there, see that "${engine.name} info" works`;
    return { reason: `${engine.name} does not find the image ${image}`, fix };
  }
  const { failed, stdout, stderr, shortMessage } = await call(engine, [
    ...runFlags(engine, options),
    image,
    '-c',
    LIMITS,
  ]);
  if (failed) {
    const fix = `the image needs /bin/sh, and ${engine.name} must be able to run it with these limits`;
    return { reason: `a container of ${image} does not start (${stderr.trim() || shortMessage})`, fix };
  }
  const limit = (name: string): number => Number(new RegExp(`^${name} (\\d+)$`, 'm').exec(stdout)?.[1]);
  const ignored = [
    ...(memory_mb === undefined || limit('memory') <= memory_mb * 2 ** 20 ? [] : ['memory_mb']),
    ...(cpus === undefined || limit('cpu') > 0 ? [] : ['cpus']),
  ];
  if (ignored.length > 0) {
    const fix = "remove it, or delegate the cgroup controllers cpu and memory to bench's user";
    return { reason: `${engine.name} does not enforce ${ignored.join(' and ')} here`, fix };
  }
  return { open: (trial) => new ContainerSession({ engine, options, settings }, trial) };
}
