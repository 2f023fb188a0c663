import type { Conversion } from '../../conversion.js';

export function importCoderEval(_source: string): Conversion {
  return { converted: [], skipped: [] };
}
