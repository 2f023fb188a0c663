import type { Conversion } from '../../conversion.js';

export async function exportAtif(_runDir: string): Promise<Conversion> {
  return { converted: [], skipped: [] };
}
