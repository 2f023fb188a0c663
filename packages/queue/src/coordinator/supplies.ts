import type { Parcel, Shipment } from '../parcel/index.js';
import type { Shelf } from '../wire/shelf.js';
import type { Stores } from '../wire/stores.js';

/** Puts a task's files on the server, unless they are there. */
export class Supplies {
  private readonly underway = new Map<string, Promise<void>>();
  /** One at a time, since each is held in memory whole. */
  private uploads: Promise<unknown> = Promise.resolve();
  private lastProvided: Promise<void> = Promise.resolve();

  constructor(
    private readonly stores: Stores,
    private readonly shipment: Shipment,
  ) {}

  /** Resolves in the order of the calls, so that jobs keep the plan's order and a run that is cut short stays fair. */
  provide(parcel: Parcel): Promise<void> {
    const stocked = Promise.all([
      this.lastProvided,
      this.stock(this.stores.parcels, parcel.id, async () => JSON.stringify(parcel)),
      ...parcel.blobs.map((hash) => this.stock(this.stores.files, hash, () => this.shipment.read(hash))),
    ]).then(() => {});
    this.lastProvided = stocked.catch(() => {});
    return stocked;
  }

  private stock(shelf: Shelf, hash: string, read: () => Promise<Buffer | string>): Promise<void> {
    const send = async (): Promise<void> => {
      if (await shelf.refresh(hash)) return;
      const upload = this.uploads.then(async () => shelf.put(hash, await read()));
      this.uploads = upload.catch(() => {});
      await upload;
    };
    const sending = this.underway.get(hash) ?? send().finally(() => this.underway.delete(hash));
    this.underway.set(hash, sending);
    return sending;
  }
}
