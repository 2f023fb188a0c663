import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import type { Host } from '../../host/host.js';
import { unmountAll } from '../../host/overlay.js';
import { leasePort, type PortLease } from '../../host/port-lease.js';
import { contractOf, harnessOf } from '../../plan/registry/registry.js';
import { hasGradedSteps } from '../../plan/settings/conversation.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import { trialDirOf } from '../../records/store/store.js';
import type { Trial } from '../../stages/context/trial.js';
import { Network } from '../../stages/network/network.js';
import { ProductServer } from '../../stages/services/server.js';
import { messageOf } from '../../system/errors.js';
import { discardFolder, nameFolders, removeFolder } from '../../system/files/folders.js';
import { realPath } from '../../system/files/paths.js';
import { userFor } from '../../system/processes/user.js';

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
  const lease = await leasePort();
  let trial: Trial | undefined;
  try {
    trial = await describeTrial(host, task, place, lease);
    return await work(trial);
  } finally {
    if (trial) await tearDown(trial, Boolean(host.keepWorkspaces));
    lease.release();
  }
}

/** As `withTrial`, for a trial whose evidence is not kept. */
export async function withUnrecordedTrial<Result>(
  host: Host,
  task: ResolvedTask,
  signal: AbortSignal | undefined,
  work: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const trialDir = mkdtempSync(join(tmpdir(), 'bench-control-'));
  try {
    return await withTrial(host, task, { number: 1, trialDir, signal }, work);
  } finally {
    removeFolder(trialDir);
  }
}

/** Gives `work` the same trial with another task's agent, in a sandbox of its own, and closes that sandbox. */
export async function withAgentOf<Result>(
  host: Host,
  first: Trial,
  task: ResolvedTask,
  { name, dir }: { name: string; dir: string },
  work: (trial: Trial) => Promise<Result>,
): Promise<Result> {
  const folders = { ...first.folders, scratch: join(first.folders.scratch, name) };
  const sandbox = host.sandboxes.open({ id: `${first.identity.id}-${name}`, task, folders, signal: first.signal });
  const replay = first.replay && { ...first.replay, dir: join(first.replay.dir, relative(first.dir, dir)) };
  const trial = {
    ...first,
    ...(await agentOf(host, task)),
    task,
    dir,
    folders,
    sandbox,
    network: networkOf(host, task),
    replay,
  };
  try {
    return await work(trial);
  } finally {
    trial.network.close();
    await tryStep(trial, `the sandbox of ${folders.root} could not be closed`, () => sandbox.close());
  }
}

function networkOf({ sandboxes, outbound }: Host, task: ResolvedTask): Network {
  return new Network(sandboxes.networkOf(task), outbound);
}

async function agentOf(host: Host, task: ResolvedTask): Promise<Pick<Trial, 'harness' | 'contract' | 'installation'>> {
  const harness = harnessOf(host.registry, task);
  const program = harness.program(task.agent, task.dir);
  return {
    harness,
    contract: contractOf(harness, task.agent.options),
    installation: program ? await host.installation(program) : undefined,
  };
}

async function describeTrial(
  host: Host,
  task: ResolvedTask,
  place: TrialPlace,
  { port, slot }: PortLease,
): Promise<Trial> {
  const id = randomUUID();
  const dir = resolve(place.trialDir);
  const { signal = new AbortController().signal } = place;
  const folders = nameFolders(
    host.workspacesDir,
    id,
    host.keepWorkspaces,
    task.store_root && realPath(task.store_root),
  );
  const sandbox = host.sandboxes.open({ id, task, folders, signal });
  return {
    task,
    mock: Boolean(host.mockLlm),
    replay: host.replay && {
      runId: host.replay.runId,
      dir: trialDirOf(host.replay.runDir, { task_id: task.id, arm: task.arm, trial: place.number }),
    },
    env: host.env,
    redactor: host.redactor,
    identity: { id, taskId: task.id, arm: task.arm, number: place.number, port, slot },
    ...(await agentOf(host, task)),
    dir,
    folders,
    layerAt: mayMount(host, task, sandbox.name) ? host.layerAt : () => undefined,
    sandbox,
    network: networkOf(host, task),
    server: task.server && new ProductServer(task.server, host.server ?? {}, { port, folders }),
    signal,
  };
}

/**
 * Whether the trial's folders may be overlays. They may not when they are to outlast it, be copied for healing or for a follow-up's graders, or be
 * given to another user, or when a container's engine, which may not see this machine's mounts, has to find them.
 */
function mayMount(host: Host, task: ResolvedTask, sandbox: string): boolean {
  const user = userFor(harnessOf(host.registry, task).program(task.agent, task.dir));
  return (
    !host.keepWorkspaces && !task.heal && !hasGradedSteps(task) && !user && ['bubblewrap', 'none'].includes(sandbox)
  );
}

/** Runs a teardown step. A failure is only a warning: it stops nothing, and changes no verdict. */
async function tryStep({ redactor, dir }: Trial, failure: string, step: () => unknown): Promise<void> {
  try {
    await step();
  } catch (error) {
    const message = redactor.text(`${failure}: ${messageOf(error)}`);
    process.emitWarning(message);
    // Ignore a failure to log: the disk may be what failed, and the warning has been emitted.
    await appendFile(join(dir, 'teardown.log'), `${message}\n`).catch(() => {});
  }
}

async function tearDown(trial: Trial, keepsFolders: boolean): Promise<void> {
  const { folders, sandbox, network, server } = trial;
  network.close();
  await tryStep(trial, `the sandbox of ${folders.root} could not be closed`, () => sandbox.close());
  if (server) await tryStep(trial, `the server at ${server.url} could not be stopped`, () => server.close());
  await tryStep(trial, `${folders.root} still has an overlay`, () => unmountAll(folders.root, trial.env));
  for (const folder of keepsFolders ? [] : [folders.store ?? [], folders.root].flat()) {
    await tryStep(trial, `${folder} could not be removed`, () => discardFolder(folder));
  }
}
