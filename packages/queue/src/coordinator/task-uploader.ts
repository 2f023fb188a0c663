import type { BlobStore } from '../redis/blob-store.js';
import type { Stores } from '../redis/stores.js';
import type { PackedTask } from '../transfer/format.js';
import type { PackedPlan } from '../transfer/pack-plan.js';

/** Uploads a packed task and its blobs, skipping those that the server already has. */
export class TaskUploader {
  private readonly inFlight = new Map<string, Promise<void>>();
  /** Uploads run one at a time, since each holds its whole blob in memory. */
  private uploads: Promise<unknown> = Promise.resolve();
  private lastUploaded: Promise<void> = Promise.resolve();

  constructor(
    private readonly stores: Stores,
    private readonly packedPlan: PackedPlan,
  ) {}

  /** Resolves in the order of the calls, so that jobs keep the plan's order and a run that is cut short stays fair. */
  upload(packedTask: PackedTask): Promise<void> {
    const uploaded = Promise.all([
      this.lastUploaded,
      this.putIfMissing(this.stores.packedTasks, packedTask.id, async () => JSON.stringify(packedTask)),
      ...packedTask.blobs.map((hash) => this.putIfMissing(this.stores.files, hash, () => this.packedPlan.read(hash))),
    ]).then(() => {});
    this.lastUploaded = uploaded.catch(() => {});
    return uploaded;
  }

  private putIfMissing(store: BlobStore, hash: string, read: () => Promise<Buffer | string>): Promise<void> {
    const send = async (): Promise<void> => {
      if (await store.refresh(hash)) return;
      const upload = this.uploads.then(async () => store.put(hash, await read()));
      this.uploads = upload.catch(() => {});
      await upload;
    };
    const sending = this.inFlight.get(hash) ?? send().finally(() => this.inFlight.delete(hash));
    this.inFlight.set(hash, sending);
    return sending;
  }
}
