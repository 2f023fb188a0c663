import { resolve } from 'node:path';
import type { Project } from '@bench/core/plan';
import { Redactor, secretVariables } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { Link, parseAddress, work } from '@bench/queue';
import manifest from '../../../package.json' with { type: 'json' };
import { STALL_SECONDS } from '../../flags/queue.js';
import { diagnose } from '../../project/diagnosis.js';
import { openProject } from '../../project/project.js';
import { harnessesNamed, loadRegistry } from '../../project/registry.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { interruptible } from '../../terminal/interrupt.js';
import { printProgress } from '../../terminal/live-area.js';
import { hideSecrets, stderr } from '../../terminal/output.js';
import type { WorkerFlags } from './flags.js';
import { workerLog } from './view.js';

export async function action(flags: WorkerFlags): Promise<number> {
  const project = openProject();
  const address = parseAddress(flags.queue, project.env);
  hideSecrets(new Redactor([...secretVariables(project.env), ...address.secrets]));
  const concurrency = flags.concurrency ?? project.settings.concurrency;
  const link = await Link.open(address);
  try {
    const usable = await usableHarnesses(project, flags.harness);
    const harnesses = usable.map(({ name }) => name);
    await drainThenStop((signals) =>
      work(link, {
        ...signals,
        project,
        harnesses,
        versions: Object.fromEntries(usable.flatMap(({ name, version }) => (version ? [[name, version]] : []))),
        concurrency,
        version: manifest.version,
        leaseMs: (flags.stallSeconds ?? STALL_SECONDS) * 1000,
        workspacesDir: flags.workspacesDir && resolve(flags.workspacesDir),
        registry: (judge) => loadRegistry({ ...project, settings: { ...project.settings, judge } }),
        mockLlm: async () => (await import('@bench/mock-model')).scriptedModel,
        onProgress: printProgress,
        observer: workerLog({ queue: address.shown, harnesses, concurrency }),
      }),
    );
  } finally {
    link.close();
  }
  return EXIT.ok;
}

/** @throws BenchError when a harness named by `--harness` is unknown or not installed */
async function usableHarnesses(
  project: Project,
  named?: readonly string[],
): Promise<{ name: string; version: string | null }[]> {
  const usable = await Promise.all(
    harnessesNamed(await loadRegistry(project), named).map(async (harness) => {
      const { name } = harness;
      const { status, version, reason, fix } = await diagnose(project, harness);
      if (status !== 'missing') return [{ name, version }];
      if (named) throw new BenchError(`The ${name} harness is not installed: ${reason}\nTo mend that: ${fix}`);
      return [];
    }),
  );
  return usable.flat();
}

/** The first interrupt drains the worker, and the second stops it. */
async function drainThenStop(
  work: (signals: { draining: AbortSignal; stopping: AbortSignal }) => Promise<void>,
): Promise<void> {
  const stopping = new AbortController();
  await interruptible((draining) => {
    const working = work({ draining, stopping: stopping.signal });
    draining.addEventListener('abort', () => {
      stderr.print(['Taking no more trials. Interrupt again to hand the running ones to other workers.']);
      void interruptible(async (again) => {
        again.addEventListener('abort', () => stopping.abort());
        await working.catch(() => {});
      });
    });
    return working;
  });
}
