import { type Depot, type DepotOptions, openDepot } from '../parcel/index.js';
import type { Link } from '../wire/link.js';
import type { Shelf } from '../wire/shelf.js';
import { storesOn } from '../wire/stores.js';
import { Unsupplied } from './assignment.js';
import { Shift, type ShiftOptions } from './shift.js';

interface WorkerOptions extends ShiftOptions, Omit<DepotOptions, 'fetch' | 'secrets' | 'warn'> {
  /** Stands in for the worker's own, to measure the queue without the trials. */
  depot?: Depot;
}

/** Runs the trials of any coordinator on the server, until it has drained. */
export async function work(link: Link, options: WorkerOptions): Promise<void> {
  const stores = storesOn(link, options.version);
  const depot =
    options.depot ??
    (await openDepot({
      ...options,
      secrets: link.address.secrets,
      fetch: (hash) => supplied(stores.files, hash),
      warn: (message) => options.observer.warning(message),
    }));
  const fetchTask = async (id: string): Promise<unknown> => JSON.parse(String(await supplied(stores.parcels, id)));
  try {
    await new Shift({ ...stores, link, depot, fetchTask, leaseMs: options.leaseMs }, options).work();
  } finally {
    await depot.close();
  }
}

async function supplied(shelf: Shelf, name: string): Promise<Buffer> {
  const bytes = await shelf.get(name);
  if (!bytes) throw new Unsupplied('the server no longer has its files');
  return bytes;
}
