import type { Verdict } from '../../spec/spi/evaluator.js';
import { counted, firstFew } from '../../system/text/figures.js';

const LISTED = 20;
const LINE_LENGTH = 300;

/** Joins the first few items, each cut to a maximum length. */
export function listed(items: readonly string[], separator = '\n'): string {
  return firstFew(items, LISTED)
    .map((item) => item.slice(0, LINE_LENGTH))
    .join(separator);
}

/** The verdict on some checks, scored by the share that hold. */
export function verdictOn(total: number, faults: readonly string[], allWell: string): Verdict {
  const passed = faults.length === 0;
  return { passed, score: 1 - faults.length / total, details: passed ? allWell : listed(faults) };
}

interface FileFindings {
  /** The faults of each file that was checked. */
  faults: ReadonlyMap<string, readonly string[]>;
  /** All selected files, including those that were not checked. */
  paths: readonly string[];
  /** Patterns that name no file. */
  unmatched: readonly string[];
}

/** The score is the share of files with no fault. It fails when no file was checked. */
export function verdictOnFiles({ faults, paths, unmatched }: FileFindings): Verdict {
  const skipped = paths.filter((path) => !faults.has(path));
  const note = skipped.length > 0 ? `\nskipped: ${listed(skipped, ', ')}` : '';
  const total = faults.size + unmatched.length;
  if (total === 0) return { passed: false, details: `there was no file to check${note}` };
  const faulty = [...faults.values()].filter((found) => found.length > 0).length + unmatched.length;
  const lines = [
    ...unmatched.map((pattern) => `${pattern}: no such file`),
    ...[...faults].flatMap(([path, found]) => found.map((fault) => `${path}: ${fault}`)),
  ];
  const details = faulty === 0 ? `no fault in ${counted(total, 'file')}` : listed(lines);
  return { passed: faulty === 0, score: 1 - faulty / total, details: details + note };
}
