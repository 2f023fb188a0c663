import { type Depot, type DepotOptions, openDepot } from '../parcel/index.js';
import { Ledger } from '../wire/ledger.js';
import type { Link } from '../wire/link.js';
import { Shelf } from '../wire/shelf.js';
import { Unsupplied, type Workshop } from './assignment.js';

import { Shift, type ShiftOptions } from './shift.js';

interface WorkerOptions extends ShiftOptions, Omit<DepotOptions, 'fetch' | 'secrets' | 'warn'> {
  /** Stands in for the worker's own, to measure the queue without the trials. */
  depot?: Depot;
}

/** Runs the trials of any coordinator on the server, until it has drained. */
export async function work(link: Link, options: WorkerOptions): Promise<void> {
  const files = new Shelf(link.bulk, 'files');
  const parcels = new Shelf(link.bulk, 'parcels');
  const depot =
    options.depot ??
    (await openDepot({
      ...options,
      secrets: link.address.secrets,
      fetch: (hash) => supplied(files, hash),
      warn: (message) => options.observer.warning(message),
    }));
  const shop: Workshop = {
    link,
    depot,
    ledger: new Ledger(link.commands),
    evidence: new Shelf(link.bulk, 'evidence'),
    parcel: async (id) => JSON.parse(String(await supplied(parcels, id))),
    leaseMs: options.leaseMs,
  };
  try {
    await new Shift(shop, options).work();
  } finally {
    await depot.close();
  }
}

async function supplied(shelf: Shelf, name: string): Promise<Buffer> {
  const bytes = await shelf.get(name);
  if (!bytes) throw new Unsupplied('the server no longer has its files');
  return bytes;
}
