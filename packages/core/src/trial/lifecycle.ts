import { randomUUID } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../errors.js';
import type { Host } from '../host/host.js';
import { TrialServer } from '../product/server.js';
import { harnessOf } from '../registry/registry.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { realPath } from '../workspace/files.js';
import { discardFolder, nameFolders } from '../workspace/folders.js';
import { type Seat, takeSeat } from './seat.js';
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
  const seat = await takeSeat();
  let trial: Trial | undefined;
  try {
    trial = await describeTrial(host, task, place, seat);
    return await work(trial);
  } finally {
    if (trial) await tearDown(trial);
    seat.release();
  }
}

/** Gives `work` the same trial with another task's agent, in a sandbox of its own, and closes that sandbox. */
export async function withAgentOf<Result>(
  first: Trial,
  task: ResolvedTask,
  { name, dir }: { name: string; dir: string },
  work: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const { host } = first;
  const folders = { ...first.folders, scratch: join(first.folders.scratch, name) };
  const identity = { ...first.identity };
  const enclosure = host.sandboxes.enclose({ id: `${identity.id}-${name}`, task, folders, dir });
  const trial = { ...first, ...(await agentOf(host, task)), task, identity, dir, folders, enclosure };
  try {
    return await work(trial);
  } finally {
    await attempt(trial, `the sandbox of ${folders.root} could not be closed`, () => enclosure.close());
  }
}

async function agentOf(host: Host, task: ResolvedTask): Promise<Pick<Trial, 'harness' | 'contract' | 'installation'>> {
  const harness = harnessOf(host.registry, task);
  const program = harness.program(task.agent, task.dir);
  return {
    harness,
    contract: harness.contractFor?.(task.agent.options) ?? harness.contract,
    installation: program ? await host.installation(program) : undefined,
  };
}

async function describeTrial(host: Host, task: ResolvedTask, place: TrialPlace, { port, slot }: Seat): Promise<Trial> {
  const id = randomUUID();
  const dir = resolve(place.trialDir);
  const folders = nameFolders(
    host.workspacesDir,
    id,
    host.keepWorkspaces,
    task.store_root && realPath(task.store_root),
  );
  return {
    host,
    task,
    identity: { id, taskId: task.id, arm: task.arm, number: place.number, port, slot },
    ...(await agentOf(host, task)),
    dir,
    folders,
    enclosure: host.sandboxes.enclose({ id, task, folders, dir }),
    server: task.server && new TrialServer(task.server, host.server ?? {}, { port, folders }),
    signal: place.signal ?? new AbortController().signal,
  };
}

/** A step that fails stops neither the next one nor the run, and changes no verdict. */
async function attempt({ host, dir }: Trial, failure: string, step: () => unknown): Promise<void> {
  try {
    await step();
  } catch (error) {
    const message = host.redactor.text(`${failure}: ${messageOf(error)}`);
    process.emitWarning(message);
    // The disk may be what failed, and the warning is out.
    await appendFile(join(dir, 'teardown.log'), `${message}\n`).catch(() => {});
  }
}

async function tearDown(trial: Trial): Promise<void> {
  const { host, folders, enclosure, server } = trial;
  await attempt(trial, `the sandbox of ${folders.root} could not be closed`, () => enclosure.close());
  if (server) await attempt(trial, `the server at ${server.url} could not be stopped`, () => server.close());
  for (const folder of host.keepWorkspaces ? [] : [folders.store ?? [], folders.root].flat()) {
    await attempt(trial, `${folder} could not be removed`, () => discardFolder(folder));
  }
}
