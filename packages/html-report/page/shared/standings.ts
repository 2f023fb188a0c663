import type { Standing } from '@bench/core/records';
import type { Trial } from '../../src/data.js';
import type { Tone } from './parts.js';

/** Each has a sign of its own, so that colour is never the only difference. */
export const STANDINGS: Record<Trial['standing'], { name: string; sign: string; tone: Tone; counts: string }> = {
  passed: { name: 'Passed', sign: '✓', tone: 'good', counts: '' },
  failed: { name: 'Failed', sign: '✕', tone: 'bad', counts: '' },
  timeout: { name: 'Timed out', sign: '◷', tone: 'bad', counts: 'counts as not passed' },
  contaminated: { name: 'Contaminated pass', sign: '⚑', tone: 'odd', counts: 'counts as not passed' },
  healed: { name: 'Healed', sign: '↻', tone: 'warn', counts: 'counts as not passed' },
  error: { name: 'Error', sign: '!', tone: 'plain', counts: 'left out of the pass rate' },
  cancelled: { name: 'Cancelled', sign: '–', tone: 'plain', counts: 'left out of the pass rate' },
  invalid: { name: 'Invalid', sign: '∅', tone: 'plain', counts: 'left out of the pass rate' },
  running: { name: 'Running', sign: '●', tone: 'live', counts: '' },
};

export const STANDING_ORDER = Object.keys(STANDINGS) as Trial['standing'][];

export const FINISHED_STANDINGS = STANDING_ORDER.filter((standing): standing is Standing => standing !== 'running');

/** The trial to open first: one that did not pass, unless a pass is wanted. */
export function firstToShow(trials: readonly Trial[], wantsPass = false): Trial | undefined {
  const order = wantsPass ? STANDING_ORDER : [...STANDING_ORDER.slice(1), 'passed'];
  return order.flatMap((standing) => trials.filter((trial) => trial.standing === standing))[0];
}
