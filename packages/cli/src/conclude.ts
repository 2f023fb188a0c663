import { type Summary, writeSummary } from '@bench/report';

/** Brings all that derives from a run's trials up to date. The caller holds the run's lock. */
export function concludeRun(runDir: string): Promise<Summary> {
  return writeSummary(runDir);
}
