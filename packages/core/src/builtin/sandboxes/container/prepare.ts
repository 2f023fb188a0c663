import { existsSync } from 'node:fs';
import type { SandboxMachine, SandboxReadiness } from '../../../spec/spi/sandbox.js';
import { pathAndParents } from '../../../system/files/paths.js';
import { callEngine, type Engine, findEngine, type Image, settingsOf } from './engine.js';
import { imageNameOf, isObtainable, obtainImage } from './image.js';
import { probeContainer, type Refusal } from './probe.js';
import { refuseProgram } from './program.js';
import { ContainerSession } from './session.js';
import type { ContainerOptions } from './settings.js';

/**
 * Finds the engine, and checks that a trial can run in the image. An image that the engine lacks is built or pulled,
 * and then checked, when the first trial needs it.
 */
export async function prepareContainer(options: ContainerOptions, machine: SandboxMachine): Promise<SandboxReadiness> {
  const { env, user, workspacesDir } = machine;
  const engine = findEngine(options.engine, env);
  if (!engine) {
    return {
      reason: `${options.engine ?? 'podman or docker'} is not on PATH`,
      fix: 'install it, or use another sandbox',
    };
  }
  const name = await imageNameOf(options);
  /** Undefined when the engine does not have the image. */
  const inspect = async (): Promise<Image | Refusal | undefined> => {
    const settings = await settingsOf(engine, name, options);
    if (!settings) return undefined;
    const image = { engine, name, options, settings };
    return (await probeContainer(image, pathAndParents(workspacesDir).find(existsSync) ?? '/', user)) ?? image;
  };
  const missing = {
    reason: `${engine.name} does not find the image ${name}`,
    fix: 'build it, or name the folder of its Dockerfile in sandbox.build',
  };

  let found = (await inspect()) ?? (await refuseEngine(engine)) ?? (isObtainable(options) ? undefined : missing);
  if (found && 'reason' in found) return found;
  const imageFor = async (signal: AbortSignal): Promise<Image> => {
    // Another task, or another run, may have got the image in the meantime.
    found ??= await inspect();
    if (!found) await obtainImage({ engine, name, options, machine }, signal);
    found ??= (await inspect()) ?? missing;
    if ('reason' in found) throw new Error(`the container cannot be used: ${found.reason}; ${found.fix}`);
    return found;
  };
  const programs = new Map<string, Refusal | undefined>();
  return {
    open: (trial) => new ContainerSession(options, imageFor, trial),
    // The relay is this machine's own Node.
    closesNetwork: process.platform === 'linux',
    movesFolders: true,
    refuseProgram(command) {
      if (!programs.has(command)) programs.set(command, refuseProgram(command, env));
      return programs.get(command);
    },
  };
}

/** An engine that does not work finds no image either. */
async function refuseEngine(engine: Engine): Promise<Refusal | undefined> {
  const { failed, stderr, shortMessage } = await callEngine(engine, ['ps', '--quiet']);
  if (!failed) return undefined;
  return {
    reason: `${engine.name} does not work (${stderr.trim() || shortMessage})`,
    fix: `see that "${engine.name} info" works`,
  };
}
