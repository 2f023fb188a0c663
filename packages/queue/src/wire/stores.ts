import { Ledger } from './ledger.js';
import type { Link } from './link.js';
import { runCardSchema, workerCardSchema } from './protocol.js';
import { Roster } from './roster.js';
import { Shelf } from './shelf.js';

export type Stores = ReturnType<typeof storesOn>;

/** Everything that bench keeps on the server, apart from BullMQ's queues. `version` is the version of bench. */
export function storesOn({ commands, bulk }: Link, version: string) {
  return {
    ledger: new Ledger(commands),
    runs: new Roster(commands, 'runs', runCardSchema, version),
    workers: new Roster(commands, 'workers', workerCardSchema, version),
    parcels: new Shelf(bulk, 'parcels'),
    files: new Shelf(bulk, 'files'),
    evidence: new Shelf(bulk, 'evidence'),
  };
}
