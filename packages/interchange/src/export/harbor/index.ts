import type { Plan } from '@bench/core/internal';
import type { Conversion } from '../../conversion.js';

export function exportHarbor(_plan: Plan): Conversion {
  return { converted: [], skipped: [] };
}
