import type { Conversion } from '../../conversion.js';

export function importHarbor(_source: string): Conversion {
  return { converted: [], skipped: [] };
}
