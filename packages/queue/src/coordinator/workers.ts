import type { Address } from '../redis/address.js';
import { Link } from '../redis/link.js';
import type { WorkerStatus } from '../redis/protocol.js';
import { storesOn } from '../redis/stores.js';

/** The workers that are online now, and run this version of bench. */
export async function onlineWorkers(address: Address, version: string): Promise<WorkerStatus[]> {
  const link = await Link.open(address);
  try {
    return [...(await storesOn(link, version).workers.read()).statuses.values()];
  } finally {
    link.close();
  }
}
