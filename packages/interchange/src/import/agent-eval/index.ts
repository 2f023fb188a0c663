import type { Conversion } from '../../conversion.js';

export function importAgentEval(_source: string): Conversion {
  return { converted: [], skipped: [] };
}
