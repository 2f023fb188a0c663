import type { Plugin } from '@bench/core/spi';
import { HarnessContractError, messageOf, TaskResolutionError } from '@bench/core/system';
import { contractCells } from './cells.js';
import { checksOf } from './checks.js';
import { type ConformanceOptions, subjectOf } from './trials/subject.js';

export interface CellVerdict {
  cell: string;
  /** `unsupported`: the contract does not claim it, and a task that asks for it is refused. */
  status: 'proven' | 'failed' | 'unsupported';
  /** Why it failed; otherwise null. */
  reason: string | null;
}

/**
 * Runs all of {@link conformanceChecks}, one at a time, and gives a verdict for each cell.
 * @throws `TaskResolutionError` when no trial can run here, as when the program is not installed
 */
export async function verifyContract(plugin: Plugin, options: ConformanceOptions = {}): Promise<CellVerdict[]> {
  const subject = subjectOf(plugin, options);
  const verdicts = new Map<string, CellVerdict>();
  for (const { name: cell, claimed } of contractCells(subject.contract)) {
    verdicts.set(cell, { cell, status: claimed ? 'proven' : 'unsupported', reason: null });
  }
  for (const { cell, run } of checksOf(subject)) {
    try {
      await run();
      if (!verdicts.has(cell)) verdicts.set(cell, { cell, status: 'proven', reason: null });
    } catch (error) {
      if (error instanceof TaskResolutionError && !(error instanceof HarnessContractError)) throw error;
      verdicts.set(cell, { cell, status: 'failed', reason: messageOf(error) });
    }
    options.signal?.throwIfAborted();
  }
  return [...verdicts.values()];
}
