import type { Standing } from '@bench/core/records';
import type { Tone } from './parts.js';

/** Each has a sign of its own, so that colour is never the only difference. */
export const STANDINGS: Record<Standing, { name: string; sign: string; tone: Tone; counts: string }> = {
  passed: { name: 'Passed', sign: '✓', tone: 'good', counts: '' },
  failed: { name: 'Failed', sign: '✕', tone: 'bad', counts: '' },
  timeout: { name: 'Timed out', sign: '◷', tone: 'bad', counts: 'counts as not passed' },
  contaminated: { name: 'Contaminated pass', sign: '⚑', tone: 'odd', counts: 'counts as not passed' },
  healed: { name: 'Healed', sign: '↻', tone: 'warn', counts: 'counts as not passed' },
  error: { name: 'Error', sign: '!', tone: 'plain', counts: 'left out of the pass rate' },
  cancelled: { name: 'Cancelled', sign: '–', tone: 'plain', counts: 'left out of the pass rate' },
  invalid: { name: 'Invalid', sign: '∅', tone: 'plain', counts: 'left out of the pass rate' },
};

export const STANDING_ORDER = Object.keys(STANDINGS) as Standing[];
