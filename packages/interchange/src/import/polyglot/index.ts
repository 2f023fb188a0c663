import type { Conversion } from '../../conversion.js';

export function importPolyglot(_source: string): Conversion {
  return { converted: [], skipped: [] };
}
