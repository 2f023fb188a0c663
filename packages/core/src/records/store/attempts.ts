import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { type TrialKey, trialDirOf } from './store.js';

function attemptsDirOf(runDir: string, { task_id, arm, trial }: TrialKey): string {
  return join(runDir, 'attempts', task_id, arm, String(trial));
}

function attemptNumbers(dir: string): number[] {
  return existsSync(dir) ? readdirSync(dir).map(Number).filter(Number.isInteger) : [];
}

/** The evidence folders of a trial's earlier attempts. */
export function attemptDirsOf(runDir: string, key: TrialKey): string[] {
  const dir = attemptsDirOf(runDir, key);
  return attemptNumbers(dir).map((number) => join(dir, String(number)));
}

/** Moves a trial's folder under `attempts/` before a retry. One rename, so a crash cannot split the evidence. */
export function setAside(runDir: string, key: TrialKey): void {
  const trialDir = trialDirOf(runDir, key);
  if (!existsSync(trialDir)) return;
  const dir = attemptsDirOf(runDir, key);
  mkdirSync(dir, { recursive: true });
  renameSync(trialDir, join(dir, String(Math.max(0, ...attemptNumbers(dir)) + 1)));
}
