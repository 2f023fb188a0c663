import { AttemptStore } from './attempt-store.js';
import { BlobStore } from './blob-store.js';
import type { Link } from './link.js';
import { PresenceStore } from './presence-store.js';
import { runStatusSchema, workerStatusSchema } from './protocol.js';

export type Stores = ReturnType<typeof storesOn>;

/** Everything that bench keeps on the server, apart from BullMQ's queues. `version` is the version of bench. */
export function storesOn({ commands, bulk }: Link, version: string) {
  return {
    attempts: new AttemptStore(commands),
    runs: new PresenceStore(commands, 'runs', runStatusSchema, version),
    workers: new PresenceStore(commands, 'workers', workerStatusSchema, version),
    packedTasks: new BlobStore(bulk, 'parcels'),
    files: new BlobStore(bulk, 'files'),
    evidence: new BlobStore(bulk, 'evidence'),
  };
}
