import { FORMAT_VERSION } from '@bench/core/records';
import type { ReportedRun } from './reported-run.js';

export function render(runs: readonly ReportedRun[]): string {
  // JSON can escape half a surrogate pair, but strict readers refuse the escape.
  const whole = (_key: string, value: unknown) => (typeof value === 'string' ? Buffer.from(value).toString() : value);
  return JSON.stringify({ format_version: FORMAT_VERSION, runs }, whole, 2);
}
