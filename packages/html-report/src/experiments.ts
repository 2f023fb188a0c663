import { realpathSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import {
  type AttemptRow,
  BenchError,
  type PlannedArm,
  type RunRecord,
  readRows,
  readRun,
  type TrialKey,
  type TrialRow,
  trialKeysOf,
} from '@bench/core/internal';

export interface StoredRun {
  dir: string;
  run: RunRecord;
  rows: TrialRow[];
  attempts: AttemptRow[];
}

/** One run, or several that are parts of one. */
export interface Experiment {
  parts: StoredRun[];
  /** The plan of all parts together. */
  run: RunRecord;
}

const keyOf = ({ task_id, arm, trial }: TrialKey): string => `${task_id}/${arm}/${trial}`;

export function readExperiments(runDirs: readonly string[]): Experiment[] {
  const runs = new Map<string, StoredRun>();
  for (const dir of runDirs) {
    const run = readRun(dir);
    runs.set(realpathSync(dir), { dir, run, ...readRows(dir, run) });
  }
  refuseMixed([...runs.values()].map(({ run }) => run));
  const experiments: Experiment[] = [];
  for (const stored of runs.values()) {
    const whole = experiments.find(({ parts }) => parts.every((part) => complements(part, stored)));
    if (whole) {
      whole.parts.push(stored);
      whole.run = joined(whole.run, stored.run);
    } else experiments.push({ parts: [stored], run: stored.run });
  }
  return experiments;
}

/** Planned in some part, and finished in none. */
export function notRun({ parts }: Experiment, arm: string): number {
  const planned = parts.flatMap(({ run }) => [...trialKeysOf(run)]).filter((key) => key.arm === arm);
  return new Set(planned.map(keyOf)).size - parts.flatMap(({ rows }) => rows).filter((row) => row.arm === arm).length;
}

function refuseMixed(runs: RunRecord[]): void {
  const [scripted, real] = [true, false].map((mock) => runs.find((run) => run.mock === mock));
  if (!scripted || !real) return;
  throw new BenchError(
    `Run ${scripted.run_id} used the scripted model and run ${real.run_id} did not. Give each kind a report of its own.`,
  );
}

function complements(a: StoredRun, b: StoredRun): boolean {
  const finished = new Set(a.rows.map(keyOf));
  return (
    a.run.arms.length === b.run.arms.length &&
    a.run.arms.every((arm) => b.run.arms.some((other) => isSameArm(arm, other))) &&
    Object.entries(a.run.fingerprints).every(([cell, print]) =>
      isDeepStrictEqual(b.run.fingerprints[cell] ?? print, print),
    ) &&
    !b.rows.some((row) => finished.has(keyOf(row)))
  );
}

/** Every run without an experiment has an arm named `default`, so the id does not settle it. */
function isSameArm(a: PlannedArm, b: PlannedArm): boolean {
  const keys = Object.keys({ ...a.settings, ...b.settings });
  return (
    a.id === b.id &&
    keys.every((key) => {
      const sides = [a, b].map(({ settings }) => settings[key] ?? []);
      // The parts have different tasks, so what follows from a task may differ.
      if (sides.flat().some(({ layer, tasks }) => tasks || layer.startsWith('task'))) return true;
      const [mine, theirs] = sides.map((values) => values.filter(({ layer }) => layer !== 'default'));
      return !(mine?.length || theirs?.length) || isDeepStrictEqual(sides[0]?.[0]?.value, sides[1]?.[0]?.value);
    })
  );
}

function joined(a: RunRecord, b: RunRecord): RunRecord {
  return {
    ...a,
    trials: Math.max(a.trials, b.trials),
    tasks: [...new Map([...a.tasks, ...b.tasks].map((task) => [task.id, task])).values()],
    fingerprints: { ...a.fingerprints, ...b.fingerprints },
  };
}
