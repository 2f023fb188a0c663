import type { GatedComparison } from '../gate/gate.js';
import type { ReportedRun } from './reported-run.js';

export { type ReportedRun, type ReportedTrial, readReportedRuns } from './reported-run.js';

const WRITERS = {
  junit: () => import('./junit.js'),
  markdown: () => import('./markdown.js'),
  json: () => import('./json.js'),
  csv: () => import('./csv.js'),
};

export type TextFormat = keyof typeof WRITERS;

/** One document about all the runs, with no line end after it. */
export async function formatRuns(runs: readonly ReportedRun[], format: TextFormat): Promise<string> {
  return (await WRITERS[format]()).render(runs).trimEnd();
}

export async function formatComparisons(
  comparisons: readonly GatedComparison[],
  notes?: readonly string[],
): Promise<string> {
  return (await import('./comparison-markdown.js')).renderComparisons(comparisons, notes);
}
