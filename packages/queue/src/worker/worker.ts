import type { Link } from '../redis/link.js';
import { storesOn } from '../redis/stores.js';
import { openTaskRunner, type TaskRunner, type TaskRunnerOptions } from '../transfer/task-runner.js';
import { WorkerSession, type WorkerSessionOptions } from './session.js';

interface WorkerOptions extends WorkerSessionOptions, Omit<TaskRunnerOptions, 'fetch' | 'secrets' | 'warn'> {
  /** Replaces the real task runner, so that the queue can be measured without running trials. */
  taskRunner?: TaskRunner;
}

/** Runs trials for any coordinator on the server, until `draining` is aborted and the running trials have ended. */
export async function work(link: Link, options: WorkerOptions): Promise<void> {
  const stores = storesOn(link, options.version);
  const taskRunner =
    options.taskRunner ??
    (await openTaskRunner({
      ...options,
      secrets: link.address.secrets,
      fetch: (hash) => stores.files.getOrThrow(hash),
      warn: (message) => options.observer.warning(message),
    }));
  try {
    await new WorkerSession({ ...stores, link, taskRunner, leaseMs: options.leaseMs }, options).work();
  } finally {
    await taskRunner.close();
  }
}
