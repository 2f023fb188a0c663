import { realpathSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import {
  type PlannedArm,
  type RowReader,
  type RunRecord,
  type RunRows,
  readRowsWith,
  readRunRecord,
  rowOf,
  rowReader,
  type TrialKey,
  type TrialRow,
  trialKeysOf,
} from '@bench/core/records';
import { refuseReplayAmongOthers } from './replays.js';
import { type Summary, summarize } from './summary.js';

export interface ExperimentPart<Row = TrialRow> extends RunRows<Row> {
  dir: string;
  run: RunRecord;
}

/** One run, or several that are parts of one, as shards are. */
export interface Experiment<Row = TrialRow> {
  parts: [ExperimentPart<Row>, ...ExperimentPart<Row>[]];
  /** The plan of all parts together. */
  run: RunRecord;
}

const keyOf = ({ task_id, arm, trial }: TrialKey): string => `${task_id}/${arm}/${trial}`;

export function readExperiments(runDirs: readonly string[]): Experiment[] {
  return readExperimentsWith(rowReader(rowOf), runDirs);
}

export function readExperimentsWith<Row extends TrialRow>(
  read: RowReader<Row>,
  runDirs: readonly string[],
): Experiment<Row>[] {
  const runs = new Map<string, ExperimentPart<Row>>();
  for (const dir of runDirs) {
    const run = readRunRecord(dir);
    runs.set(realpathSync(dir), { dir, run, ...readRowsWith(read, dir, run) });
  }
  refuseReplayAmongOthers([...runs.values()].map(({ run }) => run));
  const experiments: Experiment<Row>[] = [];
  for (const stored of runs.values()) {
    const whole = experiments.find(({ parts }) => parts.every((part) => complements(part, stored)));
    if (whole) {
      whole.parts.push(stored);
      whole.run = joined(whole.run, stored.run);
    } else experiments.push({ parts: [stored], run: stored.run });
  }
  return experiments;
}

/** The figures of all parts together, under the first one's id and folder. */
export function summarizeExperiment({ run, parts }: Experiment): Summary {
  const [rows, attempts] = [parts.flatMap((part) => part.rows), parts.flatMap((part) => part.attempts)];
  const running = parts.some((part) => part.running) ? parts.flatMap((part) => part.running ?? []) : null;
  const damaged = parts.flatMap((part) => part.damaged);
  const surplus = parts.flatMap((part) => part.surplus);
  return summarize({ run, runDir: parts[0].dir, rows, attempts, surplus, damaged, running });
}

/** A running run will have a result for each of its trials. */
function resultsIn({ run, rows, damaged, running }: ExperimentPart): TrialKey[] {
  return running ? [...trialKeysOf(run)] : [...rows, ...damaged];
}

function complements(a: ExperimentPart, b: ExperimentPart): boolean {
  const finished = new Set(resultsIn(a).map(keyOf));
  return (
    !a.run.until_decided &&
    !b.run.until_decided &&
    a.run.mock === b.run.mock &&
    a.run.trials === b.run.trials &&
    a.run.arms.length === b.run.arms.length &&
    a.run.arms.every((arm) => b.run.arms.some((other) => isSameArm(arm, other))) &&
    Object.entries(a.run.fingerprints).every(([cell, print]) =>
      isDeepStrictEqual(b.run.fingerprints[cell] ?? print, print),
    ) &&
    !resultsIn(b).some((row) => finished.has(keyOf(row)))
  );
}

/** Compares the settings as well as the id, since every run without an experiment has an arm named `default`. */
function isSameArm(a: PlannedArm, b: PlannedArm): boolean {
  const keys = Object.keys({ ...a.settings, ...b.settings });
  return (
    a.id === b.id &&
    keys.every((key) => {
      const sides = [a, b].map(({ settings }) => settings[key] ?? []);
      // Shards hold different tasks, so a setting that comes from a task may differ.
      if (sides.flat().some(({ layer, tasks }) => tasks || layer.startsWith('task'))) return true;
      const [mine, theirs] = sides.map((values) => values.filter(({ layer }) => layer !== 'default'));
      return !(mine?.length || theirs?.length) || isDeepStrictEqual(sides[0]?.[0]?.value, sides[1]?.[0]?.value);
    })
  );
}

function joined(a: RunRecord, b: RunRecord): RunRecord {
  return {
    ...a,
    interrupted: a.interrupted || b.interrupted,
    halted: a.halted ?? b.halted,
    tasks: [...new Map([...a.tasks, ...b.tasks].map((task) => [task.id, task])).values()],
    fingerprints: { ...a.fingerprints, ...b.fingerprints },
  };
}
