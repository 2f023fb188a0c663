import type { Link } from '../redis/link.js';
import { storesOn } from '../redis/stores.js';
import { openTaskRunner, type TaskRunner, type TaskRunnerOptions } from '../transfer/index.js';
import { WorkerSession, type WorkerSessionOptions } from './session.js';

interface WorkerOptions extends WorkerSessionOptions, Omit<TaskRunnerOptions, 'fetch' | 'secrets' | 'warn'> {
  /** Stands in for the worker's own, to measure the queue without the trials. */
  taskRunner?: TaskRunner;
}

/** Runs the trials of any coordinator on the server, until it has drained. */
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
