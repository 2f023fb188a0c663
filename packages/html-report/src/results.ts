import type { PlannedArm, RunRecord, TrialKey } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import {
  type ArmSummary,
  type ComparisonSide,
  compare,
  type Experiment,
  type ExperimentPart,
  effectTable,
  receivedTable,
  type Summary,
  selectionInWords,
  summarize,
  summarizeExperiment,
  twinInWords,
  unrankedInWords,
} from '@bench/report';
import { causeRows } from './causes.js';
import type { Arm, Cell, Pairing, Rate, Results, Task } from './data.js';
import { byRank, rateOf } from './rates.js';
import { labelled, labelsOf } from './run-labels.js';
import { finishedTrial, type RunNames, runningTrial, type ShownRow } from './trials.js';

/** With more arms than this, each is compared with the leader alone. */
const ARMS_IN_ALL_PAIRS = 12;

/** One arm of one experiment, under the name that the page gives it. */
interface Column extends ComparisonSide {
  experiment: Experiment<ShownRow>;
  /** Those of this arm. */
  rows: ShownRow[];
  planned: PlannedArm;
  figures: ArmSummary;
}

export function resultsOf(given: Experiment<ShownRow>[], names: RunNames): Results {
  const experiments = given.toSorted((a, b) => a.run.started_at.localeCompare(b.run.started_at));
  const parts = experiments.flatMap((experiment) => experiment.parts);
  refuseMixed(parts.map(({ run }) => run));
  const labels = labelsOf(experiments.map(({ run }) => run));
  const summed = experiments.map((experiment, index) => ({
    experiment,
    summary: summarizeExperiment(experiment),
    label: labels[index] ?? null,
  }));
  const columns = summed
    .flatMap(({ experiment, summary, label }) => columnsOf(experiment, summary, label))
    .sort((a, b) => byRank(a.figures, b.figures));
  const ranked = columns.filter(({ figures }) => figures.ranked);
  // Any two arms could have ended up in the headline, so all pairs count, also those that the page leaves out.
  const pairCount = (ranked.length * Math.max(ranked.length - 1, 0)) / 2;
  const tasks = tasksOf(columns, names);
  return {
    mock: parts.some(({ run }) => run.mock),
    replayed: parts.some(({ run }) => run.replay_of),
    running: parts.some(({ running }) => running),
    runs: summed.flatMap(({ experiment, label: name }) =>
      experiment.parts.map((part) => ({
        id: part.run.run_id,
        name,
        started_at: part.run.started_at,
        problem: problemOf(part),
      })),
    ),
    damaged: parts.flatMap(({ damaged }) => damaged.map(({ problem }) => problem)),
    arms: columns.map(armOf),
    effects: summed.flatMap(({ summary: { effects }, label }) =>
      effects.length > 0 ? { ...effectTable(effects), run: label } : [],
    ),
    received: receivedTable(columns.map(({ figures }) => figures)),
    twins: columns.flatMap(({ figures: { id, same_first_request_as: twin } }) => (twin ? twinInWords(id, twin) : [])),
    notices: summed.flatMap(({ summary, label }) =>
      selectionInWords(summary).map((notice) => (label ? `${label}: ${notice}` : notice)),
    ),
    ...pairingsOf(ranked, pairCount),
    pair_count: pairCount,
    suites: [...new Set(tasks.map((task) => task.suite))].map((name) => ({
      name,
      tasks: tasks.filter((task) => task.suite === name).length,
      rates: columns.map((column) => suiteRate(column, name)),
    })),
    tasks,
    ...causeRows(columns.map(({ rows }) => rows)),
  };
}

export function titleOf(experiments: readonly Experiment[]): string {
  return [...new Set(experiments.flatMap(({ run }) => run.experiment ?? []))].join(', ') || 'Report';
}

function refuseMixed(runs: RunRecord[]): void {
  const [scripted, real] = [true, false].map((mock) => runs.find((run) => run.mock === mock));
  if (!scripted || !real) return;
  throw new BenchError(
    `Run ${scripted.run_id} used the scripted model and run ${real.run_id} did not. Give each kind a report of its own.`,
  );
}

function columnsOf(experiment: Experiment<ShownRow>, summary: Summary, label: string | null): Column[] {
  const { run, parts } = experiment;
  // A key is `TASK/ARM`, so it ends as the arm's name does.
  const fingerprints = Object.fromEntries(
    Object.entries(run.fingerprints).map(([cell, print]) => [labelled(cell, label), print]),
  );
  return run.arms.flatMap((planned): Column[] => {
    const arm = summary.arms.find(({ id }) => id === planned.id);
    if (!arm) return [];
    const figures = {
      ...arm,
      id: labelled(arm.id, label),
      same_first_request_as: arm.same_first_request_as && labelled(arm.same_first_request_as, label),
    };
    // With one run id for all, a comparison calls the arms by these names.
    const alone = { ...summary, run_id: '', arms: [figures] };
    const rows = parts.flatMap((part) => part.rows).filter((row) => row.arm === planned.id);
    return [{ experiment, rows, planned, figures, fingerprints, arm: figures.id, summary: alone }];
  });
}

function armOf({ planned, figures: { tasks, ...figures } }: Column): Arm {
  const values = (key: string): string => (planned.settings[key] ?? []).flatMap(({ value }) => value ?? []).join(', ');
  const agent = ['agent.harness', 'agent.model', 'agent.variant'].map(values).filter(Boolean).join(' · ');
  const unranked = figures.ranked ? null : unrankedInWords(figures.id, figures);
  return { ...figures, agent, unranked, graded_tasks: tasks.filter(({ graded }) => graded > 0).length };
}

function problemOf({ run: { halted, interrupted, finished_at }, running }: ExperimentPart): string | null {
  if (running) return 'is still running.';
  if (halted) return `was halted: ${halted.message}`;
  if (interrupted) return 'was interrupted.';
  return finished_at ? null : 'has not finished.';
}

function pairingsOf(columns: Column[], pairCount: number): Pick<Results, 'comparisons' | 'first_comparison'> {
  const pair = (a: Column, b: Column): Pairing => {
    const { difference, interval, verdict, needed, conclusion, tasks } = compare(a, b, pairCount);
    const flipped = (way: string): string[] => tasks.filter(({ flip }) => flip === way).map(({ id }) => id);
    const changed = tasks.filter((task) => task.changed.length > 0).map(({ id }) => id);
    const lists = { fixed: flipped('fixed'), broken: flipped('broken'), changed };
    return { a: a.arm, b: b.arm, difference, interval, verdict, needed, conclusion, ...lists };
  };
  const isOldAndNew = (a: Column, b: Column): boolean =>
    a.planned.id === b.planned.id && a.experiment.run.started_at < b.experiment.run.started_at;
  const pairs = columns.flatMap((b, rank) =>
    columns
      .filter((a) => a !== b && (columns.length <= ARMS_IN_ALL_PAIRS || rank === 0 || isOldAndNew(a, b)))
      .map((a) => ({ a, b, pairing: pair(a, b) })),
  );
  // Of several runs, an arm's old against its new is the question: first one that got worse, then one that got better.
  const interest = ({ a, b, pairing: { verdict } }: (typeof pairs)[number]): number => {
    if (isOldAndNew(a, b)) return verdict === 'worse' ? 6 : verdict === 'better' ? 5 : 4;
    return (a.experiment.run.started_at < b.experiment.run.started_at ? 2 : 0) + (verdict === 'better' ? 1 : 0);
  };
  const interests = pairs.map(interest);
  return {
    comparisons: pairs.map(({ pairing }) => pairing),
    first_comparison: interests.indexOf(Math.max(...interests)),
  };
}

function suiteRate({ experiment: { run }, planned, rows }: Column, suite: string | null): Rate {
  const tasks = run.tasks.filter((task) => task.suite === suite);
  const ids = new Set(tasks.map(({ id }) => id));
  const [arm] = summarize({
    run: { ...run, arms: [planned], tasks },
    runDir: '',
    rows: rows.filter(({ task_id }) => ids.has(task_id)),
  }).arms;
  return rateOf(arm);
}

function tasksOf(columns: Column[], names: RunNames): Task[] {
  const tasks = new Map<string, Task>();
  for (const [index, { figures, experiment, planned }] of columns.entries()) {
    for (const {
      id,
      suite,
      counts,
      graded,
      missing,
      running,
      pass_rate,
      verdict,
      provisional,
      mixed,
    } of figures.tasks) {
      const task = tasks.get(id) ?? { id, suite, cells: columns.map((): Cell | null => null) };
      const not_run = missing - running - counts.error - counts.cancelled;
      const { passed } = counts;
      task.cells[index] = { passed, graded, pass_rate, verdict, provisional, not_run, mixed, trials: [] };
      tasks.set(id, task);
    }
    for (const { dir, rows, running } of experiment.parts) {
      const trialsOf = ({ task_id, arm }: TrialKey) =>
        arm === planned.id ? tasks.get(task_id)?.cells[index]?.trials : undefined;
      for (const row of rows) trialsOf(row)?.push(finishedTrial(names.of(dir), row));
      for (const key of running ?? []) trialsOf(key)?.push(runningTrial(names.of(dir), key));
    }
  }
  return [...tasks.values()];
}
