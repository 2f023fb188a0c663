import { existsSync } from 'node:fs';
import type { SandboxMachine, SandboxReadiness } from '../../../spec/spi/sandbox.js';
import { pathAndParents } from '../../../system/files/paths.js';
import { findEngine, settingsOf } from './engine.js';
import { probeContainer, type Refusal } from './probe.js';
import { refuseProgram } from './program.js';
import { ContainerSession } from './session.js';
import type { ContainerOptions } from './settings.js';

/** Finds the engine and the image, and checks that a trial can run in them. */
export async function prepareContainer(
  options: ContainerOptions,
  { env, user, workspacesDir }: SandboxMachine,
): Promise<SandboxReadiness> {
  const { container: image } = options;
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
  const refusal = await probeContainer(engine, options, pathAndParents(workspacesDir).find(existsSync) ?? '/', user);
  if (refusal) return refusal;
  const programs = new Map<string, Refusal | undefined>();
  return {
    open: (trial) => new ContainerSession({ engine, options, settings }, trial),
    // The relay is this machine's own Node.
    closesNetwork: process.platform === 'linux',
    movesFolders: true,
    refuseProgram(command) {
      if (!programs.has(command)) programs.set(command, refuseProgram(command, env));
      return programs.get(command);
    },
  };
}
