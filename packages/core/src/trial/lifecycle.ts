import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { messageOf } from '../errors.js';
import type { Host } from '../host/host.js';
import { harnessOf } from '../registry/registry.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { nameFolders, removeFolder } from '../workspace/folders.js';
import type { Trial } from './trial.js';

export interface TrialPlace {
  /** Counts from 1. */
  number: number;
  trialDir: string;
  signal?: AbortSignal;
}

/** Gives `work` a trial of its own, and takes down whatever that trial set up. */
export async function withTrial<Result>(
  host: Host,
  task: ResolvedTask,
  place: TrialPlace,
  work: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const trial = await describeTrial(host, task, place);
  try {
    return await work(trial);
  } finally {
    await tearDown(trial);
  }
}

async function describeTrial(host: Host, task: ResolvedTask, place: TrialPlace): Promise<Trial> {
  const harness = harnessOf(host.registry, task);
  const program = harness.program(task.agent, task.dir);
  const id = randomUUID();
  const dir = resolve(place.trialDir);
  const folders = nameFolders(host.workspacesDir, id);
  return {
    host,
    task,
    identity: { id, taskId: task.id, arm: task.arm, number: place.number, port: 0, slot: 0 },
    harness,
    contract: harness.contractFor?.(task.agent.options) ?? harness.contract,
    installation: program ? await host.installation(program) : undefined,
    dir,
    folders,
    enclosure: host.sandboxes.enclose({ id, task, folders, dir }),
    signal: place.signal ?? new AbortController().signal,
  };
}

async function tearDown({ host, folders, enclosure }: Trial): Promise<void> {
  try {
    await enclosure.close();
    if (!host.keepWorkspaces) removeFolder(folders.root);
  } catch (error) {
    process.emitWarning(`${folders.root} could not be removed: ${messageOf(error)}`);
  }
}
