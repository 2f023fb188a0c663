const MIB = 2 ** 20;

/** All limits are sizes before compression. */
export const MAX_BLOB_BYTES = 256 * MIB;
export const MAX_PLAN_BYTES = 1024 * MIB;
export const MAX_EVIDENCE_BYTES = 64 * MIB;
export const MAX_CACHE_BYTES = 4096 * MIB;

export function inMib(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`;
}
