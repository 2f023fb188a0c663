import { basename, join } from 'node:path';
import { rowOf, rowReader, standingOf, type TrialKey, type TrialRow, validityOf } from '@bench/core/records';
import { type Cause, causesOf } from '@bench/report';
import type { Trial } from './data.js';

export interface ShownRow extends TrialRow {
  causes: Cause[];
}

export const readShownRow = rowReader((result, trialDir): ShownRow => {
  const row = rowOf(result, trialDir);
  return Object.assign(row, { causes: causesOf(result, row) });
});

/** Gives each run's folder the name that its trials' ids start with, and finds a trial's folder by its id. */
export class RunNames {
  private readonly names = new Map<string, string>();

  of(runDir: string): string {
    const known = this.names.get(runDir);
    if (known) return known;
    const name = basename(runDir);
    const namesakes = [...this.names.keys()].filter((dir) => basename(dir) === name).length;
    this.names.set(runDir, namesakes > 0 ? `${name}~${namesakes + 1}` : name);
    return this.of(runDir);
  }

  trialDir(id: string): string {
    const [run, ...rest] = id.split('/');
    const [runDir = ''] = [...this.names].find(([, name]) => name === run) ?? [];
    return join(runDir, 'trials', ...rest);
  }
}

const idOf = (run: string, { task_id, arm, trial }: TrialKey): string => `${run}/${task_id}/${arm}/${trial}`;

export function finishedTrial(run: string, row: ShownRow): Trial {
  return {
    id: idOf(run, row),
    number: row.trial,
    standing: standingOf(row),
    ...(validityOf(row) === 'contaminated' && { contaminated: true }),
    ...(row.audit && { audited: true }),
    ...(row.snapshot === 'regressed' && { regressed: true }),
    ...(row.reused && { reused_from: row.reused.run_id }),
    ...(row.causes.length > 0 && { causes: row.causes.map(({ key }) => key) }),
  };
}

export function runningTrial(run: string, key: TrialKey): Trial {
  return { id: idOf(run, key), number: key.trial, standing: 'running' };
}
