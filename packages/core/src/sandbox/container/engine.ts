import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { z } from 'zod';
import { type Environment, findProgram } from '../../host/program.js';
import type { ContainerOptions } from './settings.js';

const CALL_TIMEOUT_MS = 120_000;
const MAX_PROCESSES = 32_768;

/** The variables by which Podman and Docker find their settings, their storage and their server. */
export const ENGINE_VARIABLE = /^(PATH|HOME|TMPDIR|(XDG|DBUS|DOCKER|CONTAINERS?|PODMAN|STORAGE|LD)_.*)$/;

export interface Engine {
  name: 'podman' | 'docker';
  path: string;
  env: Record<string, string>;
}

export function findEngine(wanted: ContainerOptions['engine'], env: Environment): Engine | undefined {
  const own = Object.entries(env).flatMap(([name, value]) =>
    value && ENGINE_VARIABLE.test(name) ? [[name, value]] : [],
  );
  for (const name of wanted ? [wanted] : (['podman', 'docker'] as const)) {
    const path = findProgram(name, env);
    if (path) return { name, path, env: Object.fromEntries(own) };
  }
  return undefined;
}

export function call({ path, env }: Engine, args: readonly string[]) {
  return execa(path, args, { env, extendEnv: false, stdin: 'ignore', timeout: CALL_TIMEOUT_MS, reject: false });
}

const imageConfig = z.object({ Env: z.array(z.string()).nullish() }).nullable();

/** The image's own PATH, or the usual one. Undefined when the engine does not have the image. */
export async function searchPathOf(engine: Engine, image: string): Promise<string | undefined> {
  const { failed, stdout } = await call(engine, ['image', 'inspect', '--format', '{{json .Config}}', image]);
  if (failed) return undefined;
  const given = imageConfig.parse(JSON.parse(stdout))?.Env?.find((entry) => entry.startsWith('PATH='));
  return given?.slice('PATH='.length) ?? '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
}

/** What every container of these options is run with. The network is the host's, where the model may be on loopback. */
export function runFlags(engine: Engine, { cpus, memory_mb }: ContainerOptions): string[] {
  return [
    ...['run', '--rm', '--pull=never', '--network=host', '--user=0:0', '--entrypoint=/bin/sh', '--log-driver=none'],
    // Relabelling for SELinux would change the user's own files.
    ...['--security-opt=no-new-privileges', '--security-opt=label=disable'],
    ...(cpus === undefined ? [] : [`--cpus=${cpus}`]),
    ...(memory_mb === undefined ? [] : [`--memory=${memory_mb}m`, `--memory-swap=${memory_mb}m`]),
    ...(engine.name === 'podman' ? podmanFlags() : []),
  ];
}

function podmanFlags(): string[] {
  if (process.geteuid?.() !== 0) return ['--userns=keep-id'];
  // As root, Podman 4.3 asks for higher limits than its caller has, and fails where it may not raise them.
  const limits = readFileSync('/proc/self/limits', 'utf8');
  const hard = (name: string): number =>
    Number(new RegExp(`^Max ${name} +\\S+ +(\\d+)`, 'm').exec(limits)?.[1] ?? 2 ** 20);
  const [files, processes] = [hard('open files'), Math.min(hard('processes'), MAX_PROCESSES)];
  return [`--ulimit=nofile=${files}:${files}`, `--ulimit=nproc=${processes}:${processes}`];
}
