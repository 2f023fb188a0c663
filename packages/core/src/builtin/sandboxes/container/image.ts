// Gets an image that the engine does not have yet, by building or pulling it.
import { join, sep } from 'node:path';
import type { SandboxMachine } from '../../../spec/spi/sandbox.js';
import { digestContent } from '../../../system/files/content-digest.js';
import { describeExit, startProcess } from '../../../system/processes/process.js';
import { duration } from '../../../system/text/figures.js';
import { Tail } from '../../../system/text/tail.js';
import { type Engine, podmanLimitFlags } from './engine.js';
import type { ContainerOptions } from './settings.js';

const DEFAULT_TIMEOUT_SECONDS = 3600;
const PROGRESS_EVERY_MS = 30_000;
const OUTPUT_SHOWN_BYTES = 4000;
/** Fewer than are printed, since the error is repeated for each trial. */
const LINES_IN_ERROR = 8;
/** How long later trials get the same error, before one tries again. A worker must outlive a registry's outage. */
const FAILURE_KEPT_MS = 600_000;

/** The variables by which an engine reaches a registry, and a build reaches the network. */
const NETWORK_VARIABLE = /^((https?|all|no)_proxy|REGISTRY_AUTH_FILE|SSL_CERT_(FILE|DIR)|BUILD(AH|KIT|X)_.*)$/i;

/** A built image is named by the contents of its folder, so it is built again exactly when they change. */
export async function imageNameOf({ container, build = '' }: ContainerOptions): Promise<string> {
  return container ?? `localhost/bench-built:${(await digestContent(build)).slice(0, 24)}`;
}

/** `localhost/` is where Podman files the images that were made on this machine. No registry has them. */
export function isObtainable({ container }: ContainerOptions): boolean {
  return !container?.startsWith('localhost/');
}

interface ImageRequest {
  engine: Engine;
  name: string;
  options: ContainerOptions;
  machine: SandboxMachine;
}

type Attempt = Promise<'done' | 'cancelled'>;

/** The builds and pulls that are under way or have lately failed, by engine and image. */
const attempts = new Map<string, Attempt>();

/**
 * Builds or pulls an image. Trials that ask at the same time share one attempt.
 * @throws with the end of the engine's output
 */
export async function obtainImage(request: ImageRequest, signal: AbortSignal): Promise<void> {
  const key = `${request.engine.path} ${request.name}`;
  const begin = (): Attempt => {
    const attempt = runEngine(request, signal);
    attempts.set(key, attempt);
    attempt.then(
      () => attempts.delete(key),
      () => setTimeout(() => attempts.delete(key), FAILURE_KEPT_MS).unref(),
    );
    return attempt;
  };
  // When the trial that began an attempt is cancelled, the next one that waits begins another.
  for (;;) {
    signal.throwIfAborted();
    const shared = attempts.get(key);
    if ((await (shared ? unlessAborted(shared, signal) : begin())) === 'done') return;
  }
}

function unlessAborted(attempt: Attempt, signal: AbortSignal): Attempt {
  return new Promise((resolve, reject) => {
    const cancel = (): void => resolve('cancelled');
    signal.addEventListener('abort', cancel);
    attempt.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel));
  });
}

function buildArguments(engine: Engine, name: string, folder: string): string[] {
  return [
    // The host's network, so that a proxy or a mirror on its loopback works.
    ...['build', `--tag=${name}`, `--file=${join(folder, 'Dockerfile')}`, '--network=host', '--force-rm'],
    // In its default format, Podman ignores a Dockerfile's SHELL.
    ...(engine.name === 'podman' ? ['--format=docker', ...podmanLimitFlags()] : []),
    folder,
  ];
}

async function runEngine(
  { engine, name, options, machine: { env, onProgress } }: ImageRequest,
  signal: AbortSignal,
): Attempt {
  const { build, build_timeout_seconds: seconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const job = build ? `building the image of ${build.split(sep).slice(-2).join(sep)}` : `pulling ${name}`;
  const output = new Tail(OUTPUT_SHOWN_BYTES);
  const since = performance.now();
  const elapsed = (): string => duration(performance.now() - since);
  const network = Object.entries(env).flatMap(([variable, value]) =>
    value && NETWORK_VARIABLE.test(variable) ? [[variable, value]] : [],
  );

  onProgress?.(job);
  const child = await startProcess({
    command: engine.path,
    args: build ? buildArguments(engine, name, build) : ['pull', name],
    cwd: '/',
    env: { ...Object.fromEntries(network), ...engine.env },
    onStdout: (chunk) => output.push(chunk),
    onStderr: (chunk) => output.push(chunk),
  });
  child.stdin.end();
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    child.terminate();
  }, seconds * 1000);
  const ticker = setInterval(() => {
    const lines = output
      .text()
      .trim()
      .split(/[\r\n]/);
    onProgress?.(`${job}, for ${elapsed()} now: ${lines.at(-1)?.slice(0, 100)}`);
  }, PROGRESS_EVERY_MS);
  signal.addEventListener('abort', child.terminate);
  if (signal.aborted) child.terminate();
  const exit = await child.finished.finally(() => {
    clearTimeout(deadline);
    clearInterval(ticker);
    signal.removeEventListener('abort', child.terminate);
  });

  if (signal.aborted) return 'cancelled';
  // Podman exits 0 when it is told to stop.
  if (exit.code === 0 && !timedOut) {
    onProgress?.(`finished ${job} in ${elapsed()}`);
    return 'done';
  }
  const reason = timedOut
    ? `it took more than build_timeout_seconds, ${seconds} s`
    : `${engine.name} ${describeExit(exit)}`;
  const printed = output.text().trim();
  onProgress?.(`${job} failed: ${reason}\n${printed}`);
  throw new Error(`${job} failed: ${reason}\n${printed.split('\n').slice(-LINES_IN_ERROR).join('\n')}`);
}
