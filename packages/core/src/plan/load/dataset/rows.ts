import type { Mapping } from '../../../system/data/key-path.js';
import type { Problem } from '../../../system/errors.js';

export interface Row {
  /** The line at which the row starts. */
  line: number;
  fields: Mapping;
}

export type RowFault = Pick<Problem, 'line' | 'key' | 'message' | 'fix'>;

/** The rows may be used only when there is no fault. */
export interface Rows {
  rows: Row[];
  faults: RowFault[];
}

export const MAX_ROWS = 10_000;
