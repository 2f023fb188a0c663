import { setMaxListeners } from 'node:events';

/**
 * Works through `items` in order, `size` at a time, taking each only when there is room for it. None starts after
 * an abort. Work that throws aborts the rest, and its error is thrown once all have ended.
 */
export async function runPool<Item>(
  items: IterableIterator<Item>,
  { size, signal }: { size: number; signal?: AbortSignal },
  work: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const broken = new AbortController();
  const stop = signal ? AbortSignal.any([signal, broken.signal]) : broken.signal;
  // Each running item listens, and Node warns of a leak past ten listeners.
  setMaxListeners(0, stop);

  async function drain(): Promise<void> {
    try {
      for (const item of items) {
        if (stop.aborted) return;
        await work(item, stop);
      }
    } catch (error) {
      broken.abort(error);
    }
  }

  await Promise.all(Array.from({ length: size }, drain));
  broken.signal.throwIfAborted();
}
