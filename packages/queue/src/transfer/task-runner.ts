import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fingerprintOf, type Project, type Registry, type ResolvedTask, withHops } from '@bench/core/plan';
import { changedParts, nameParts, type Secret, type TrialResult } from '@bench/core/records';
import type { ScriptedModel } from '@bench/core/spi';
import {
  BenchError,
  type Installation,
  nameFolders,
  realPath,
  removeFolder,
  resolutionError,
  statOf,
  temporaryDirFor,
  unprivilegedUser,
} from '@bench/core/system';
import type { TrialListener, TrialPlace } from '@bench/core/trial';
import { executeTrial, type Host, prepareHost, removeLeftovers } from '@bench/core/trial';
import { packEvidence, rewriteResult } from './evidence.js';
import { FileCache, type Tree } from './file-cache.js';
import { readPackedTask, type TaskPayload } from './format.js';
import { MAX_CACHE_BYTES } from './limits.js';
import { relocate, withOriginalPaths } from './relocate.js';
import { problemsOnWorker } from './worker-checks.js';

const MAX_HOSTS = 256;
const PREPARE_RETRY_MS = 60_000;

export interface TaskRunnerOptions {
  /** The worker's own project, which gives the keys, the `command_allowlist` and the folders. */
  project: Project;
  /** The worker's plugins, with the coordinator's judge. */
  registry(judge: TaskPayload['judge']): Registry | Promise<Registry>;
  mockLlm(): ScriptedModel | Promise<ScriptedModel>;
  /** Called for a blob that is not in the cache. */
  fetch(hash: string): Promise<Buffer>;
  workspacesDir?: string;
  secrets?: Secret[];
  warn?(message: string): void;
  onProgress?(message: string): void;
  maxCacheBytes?: number;
}

/** Runs packed tasks on a worker. */
export interface TaskRunner {
  /**
   * Runs one trial. Several may be under way at once.
   * @throws TaskResolutionError when this worker cannot run the task, before anything is spent
   */
  run(
    packedTask: unknown,
    options: Omit<TrialPlace, 'trialDir'> & TrialListener,
  ): Promise<{ result: TrialResult; evidence: Buffer }>;
  close(): Promise<void>;
}

interface PreparedTask {
  host: Host;
  task: ResolvedTask;
}

export async function openTaskRunner(options: TaskRunnerOptions): Promise<TaskRunner> {
  const { workspacesDir: given = options.project.settings.workspaces_dir, fetch, maxCacheBytes } = options;
  const workspacesDir = realPath(given ?? temporaryDirFor(unprivilegedUser()));
  await removeLeftovers(workspacesDir);
  // Named like a trial's folder, so sandboxes hide it, the audit flags reads of it, and cleanup finds it after a kill.
  const { root } = nameFolders(workspacesDir, randomUUID());
  mkdirSync(workspacesDir, { recursive: true });
  // An agent that runs as another user must be able to traverse this folder to reach its task's files.
  mkdirSync(root, { mode: unprivilegedUser() ? 0o711 : 0o700 });
  mkdirSync(join(root, 'evidence'), { mode: 0o700 });
  const cache = new FileCache(root, fetch, maxCacheBytes ?? MAX_CACHE_BYTES);
  const hosts = new HostCache({ ...options, workspacesDir });

  return {
    async run(packedTask, trial) {
      const { id, content } = readPackedTask(packedTask);
      return cache.withTree(content.layout, async (tree) => {
        const { host, task } = await hosts.of(id, content, tree);
        const trialDir = join(root, 'evidence', randomUUID());
        try {
          const found = await executeTrial(host, task, { ...trial, trialDir });
          if (task.prepare && found.error?.code === 'setup_failed') hosts.forgetSoon(id);
          const result = withOriginalPaths(found, tree);
          if (result !== found) await rewriteResult(trialDir, result);
          return { result, evidence: await packEvidence(trialDir) };
        } finally {
          removeFolder(trialDir);
        }
      });
    },
    close: async () => removeFolder(root),
  };
}

/** Prepares a `Host` once for each packed task, and keeps the latest `MAX_HOSTS` of them. */
class HostCache {
  private readonly known = new Map<string, { tree: Tree; ready: Promise<PreparedTask> }>();
  private readonly registries = new Map<string | undefined, Registry>();
  private readonly installations = new Map<string, Promise<Installation>>();
  private readonly warned = new Set<string>();

  constructor(private readonly options: TaskRunnerOptions) {}

  of(id: string, content: TaskPayload, tree: Tree): Promise<PreparedTask> {
    const known = this.known.get(id);
    if (known?.tree === tree) return known.ready;
    const ready = this.prepare(content, tree);
    this.known.set(id, { tree, ready });
    ready.catch(() => this.known.delete(id));
    const [oldest = id] = this.known.keys();
    if (this.known.size > MAX_HOSTS) this.known.delete(oldest);
    return ready;
  }

  /** A host remembers that a `prepare` failed. A worker outlasts the run, and should try again for a later one. */
  forgetSoon(id: string): void {
    setTimeout(() => this.known.delete(id), PREPARE_RETRY_MS).unref();
  }

  private async registryFor(judge: TaskPayload['judge']): Promise<Registry> {
    const key = JSON.stringify(judge);
    const registry = this.registries.get(key) ?? (await this.options.registry(judge));
    this.registries.set(key, registry);
    return registry;
  }

  private async prepare(content: TaskPayload, tree: Tree): Promise<PreparedTask> {
    const { project, workspacesDir, secrets, warn, onProgress } = this.options;
    const { env, settings } = project;
    const { origin, mock, prices, repository } = content;
    const registry = await this.registryFor(content.judge);
    const home = env.HOME || homedir();
    const task = relocate(content.task, { tree, origin, home, allowed: settings.command_allowlist });
    const problems = problemsOnWorker(task, registry, mock);
    if (problems.length > 0) throw resolutionError(problems);

    const withheld = new Map(tree.layout.withheld.map(([path, why]) => [tree.place(path), why]));
    const host = await prepareHost({
      tasks: withHops([task]),
      registry,
      // The coordinator's `CI`, not the worker's, decides whether a missing baseline fails a trial.
      env: { ...env, CI: content.ci ? 'true' : undefined },
      prices,
      secrets,
      workspacesDir,
      resultsDir: settings.results_dir,
      historyDir: statOf(settings.history.dir) && settings.history.dir,
      server: { start: true },
      mockLlm: mock ? await this.options.mockLlm() : undefined,
      replay: content.replayOf ? { runId: content.replayOf, runDir: tree.runDir } : undefined,
      taskCopy: { dir: tree.dir, original: tree.original, withheld, repository },
      installations: this.installations,
      onProgress,
    });
    for (const warning of host.warnings) {
      if (!this.warned.has(warning)) warn?.(warning);
      this.warned.add(warning);
    }
    const changed = changedParts(content.fingerprint, await fingerprintOf(host, task));
    if (changed.length > 0)
      throw new BenchError(
        `this worker's copy of ${task.id} differs from the coordinator's in its ${nameParts(changed)}`,
      );
    return { host, task };
  }
}
