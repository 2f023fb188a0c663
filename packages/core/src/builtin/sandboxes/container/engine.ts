import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import type { SandboxUser } from '../../../spec/spi/sandbox.js';
import { type Environment, findProgram } from '../../../system/processes/program.js';
import type { ContainerOptions } from './settings.js';

const CALL_TIMEOUT_MS = 120_000;
const COPY_TIMEOUT_MS = 600_000;
const MAX_PROCESSES = 32_768;

/** The variables by which Podman and Docker find their settings, their storage and their server. */
export const ENGINE_VARIABLE = /^(PATH|HOME|TMPDIR|(XDG|DBUS|DOCKER|CONTAINERS?|PODMAN|STORAGE|LD)_.*)$/;

export interface Engine {
  name: 'podman' | 'docker';
  path: string;
  env: Record<string, string>;
}

export const benchUser = (): SandboxUser => ({ uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 });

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

export function callEngine({ path, env }: Engine, args: readonly string[], timeout = CALL_TIMEOUT_MS) {
  return execa(path, args, { env, extendEnv: false, stdin: 'ignore', timeout, reject: false });
}

/** Calls the engine with the longer timeout for moving files. `job` completes "the container could not". */
export async function callEngineOrThrow(engine: Engine, job: string, args: readonly string[]): Promise<string> {
  const { failed, stdout, stderr, shortMessage } = await callEngine(engine, args, COPY_TIMEOUT_MS);
  if (failed) throw new Error(`the container could not ${job}: ${stderr.trim().slice(-1000) || shortMessage}`);
  return stdout;
}

const imageConfig = z.object({ Env: z.array(z.string()).nullish(), WorkingDir: z.string().nullish() }).nullable();

interface ImageSettings {
  searchPath: string;
  /** The root user's home. */
  home: string;
  workdir: string;
}

/** An image that the engine has, and the options to run it with. */
export interface Image {
  engine: Engine;
  name: string;
  options: ContainerOptions;
  settings: ImageSettings;
}

/** The image's settings, with defaults for those it lacks. Undefined when the engine does not have the image. */
export async function settingsOf(
  engine: Engine,
  image: string,
  { env }: ContainerOptions,
): Promise<ImageSettings | undefined> {
  const { failed, stdout } = await callEngine(engine, ['image', 'inspect', '--format', '{{json .Config}}', image]);
  if (failed) return undefined;
  const config = imageConfig.parse(JSON.parse(stdout));
  const variable = (name: string): string | undefined =>
    env?.[name] ?? config?.Env?.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
  return {
    searchPath: variable('PATH') ?? '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin',
    home: variable('HOME') ?? '/root',
    workdir: posix.resolve('/', config?.WorkingDir ?? ''),
  };
}

/** The `run` arguments for an image. An open network is the host's, since the gateway listens on its loopback. */
export function runFlags({ engine, options }: Image, network = ['--network=host']): string[] {
  const { cpus, memory_mb, env = {} } = options;
  return [
    ...['run', '--rm', '--pull=never', ...network, '--user=0:0', '--entrypoint=/bin/sh', '--log-driver=none'],
    // The init script must be process 1 of a PID namespace of its own, whatever the engine's settings say. Docker rejects
    // `--pid=private`: that is its default, and it has no setting that changes it.
    ...['--init=false', ...(engine.name === 'podman' ? ['--pid=private'] : [])],
    // Relabelling for SELinux would change the user's own files.
    ...['--security-opt=no-new-privileges', '--security-opt=label=disable'],
    ...Object.entries(env).map(([name, value]) => `--env=${name}=${value}`),
    ...(cpus === undefined ? [] : [`--cpus=${cpus}`]),
    ...(memory_mb === undefined ? [] : [`--memory=${memory_mb}m`, `--memory-swap=${memory_mb}m`]),
    ...(engine.name === 'podman' ? (process.geteuid?.() === 0 ? podmanLimitFlags() : ['--userns=keep-id']) : []),
  ];
}

/** As root, Podman 4.3 asks for higher limits than its caller has, and fails where it may not raise them. */
export function podmanLimitFlags(): string[] {
  if (process.geteuid?.() !== 0) return [];
  const limits = readFileSync('/proc/self/limits', 'utf8');
  const hard = (name: string): number =>
    Number(new RegExp(`^Max ${name} +\\S+ +(\\d+)`, 'm').exec(limits)?.[1] ?? 2 ** 20);
  const [files, processes] = [hard('open files'), Math.min(hard('processes'), MAX_PROCESSES)];
  return [`--ulimit=nofile=${files}:${files}`, `--ulimit=nproc=${processes}:${processes}`];
}
