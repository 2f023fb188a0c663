import { type PlannedArm, type RunRecord, standingOf, trialDirOf } from '@bench/core/records';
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
  summarize,
  summarizeExperiment,
  twinInWords,
  unrankedInWords,
} from '@bench/report';
import type { Arm, Cell, Pairing, Rate, Results, Task } from './data.js';
import { byRank, rateOf } from './rates.js';

/** With more arms than this, each is compared with the leader alone. */
const ARMS_IN_ALL_PAIRS = 12;

/** One arm of one experiment, under the name that the page gives it. */
interface Column extends ComparisonSide {
  experiment: Experiment;
  planned: PlannedArm;
  figures: ArmSummary;
}

export function resultsOf(experiments: Experiment[]): Results {
  const parts = experiments.flatMap((experiment) => experiment.parts);
  refuseMixed(parts.map(({ run }) => run));
  const summed = experiments.map((experiment) => ({
    experiment,
    summary: summarizeExperiment(experiment),
    prefix: prefixOf(experiment, experiments),
  }));
  const columns = summed
    .flatMap(({ experiment, summary, prefix }) => columnsOf(experiment, summary, prefix))
    .sort((a, b) => byRank(a.figures, b.figures));
  const ranked = columns.filter(({ figures }) => figures.ranked);
  // Any two arms could have ended up in the headline, so all pairs count, also those that the page leaves out.
  const pairCount = (ranked.length * Math.max(ranked.length - 1, 0)) / 2;
  const tasks = tasksOf(columns, parts);
  return {
    mock: parts.some(({ run }) => run.mock),
    replayed: parts.some(({ run }) => run.replay_of),
    runs: parts.map(({ dir, run }) => ({ id: run.run_id, dir, started_at: run.started_at, problem: problemOf(run) })),
    damaged: parts.flatMap(({ damaged }) => damaged.map(({ problem }) => problem)),
    arms: columns.map(armOf),
    effects: summed.flatMap(({ summary: { effects }, prefix }) =>
      effects.length > 0 ? { ...effectTable(effects), run: prefix.slice(0, -1) || null } : [],
    ),
    received: receivedTable(columns.map(({ figures }) => figures)),
    twins: columns.flatMap(({ figures: { id, same_first_request_as: twin } }) => (twin ? twinInWords(id, twin) : [])),
    comparisons: pairingsOf(ranked, pairCount),
    pair_count: pairCount,
    suites: [...new Set(tasks.map((task) => task.suite))].map((name) => ({
      name,
      tasks: tasks.filter((task) => task.suite === name).length,
      rates: columns.map((column) => suiteRate(column, name)),
    })),
    tasks,
  };
}

function refuseMixed(runs: RunRecord[]): void {
  const [scripted, real] = [true, false].map((mock) => runs.find((run) => run.mock === mock));
  if (!scripted || !real) return;
  throw new BenchError(
    `Run ${scripted.run_id} used the scripted model and run ${real.run_id} did not. Give each kind a report of its own.`,
  );
}

function prefixOf(experiment: Experiment, all: Experiment[]): string {
  if (all.length === 1) return '';
  const { run_id } = experiment.run;
  const copies = all.filter(({ run }) => run.run_id === run_id);
  return copies.length > 1 ? `${run_id}#${copies.indexOf(experiment) + 1}:` : `${run_id}:`;
}

function columnsOf(experiment: Experiment, summary: Summary, prefix: string): Column[] {
  const { run } = experiment;
  const fingerprints = Object.fromEntries(
    Object.entries(run.fingerprints).map(([cell, print]) => [cell.replace('/', () => `/${prefix}`), print]),
  );
  return run.arms.flatMap((planned): Column[] => {
    const arm = summary.arms.find(({ id }) => id === planned.id);
    if (!arm) return [];
    const figures = {
      ...arm,
      id: prefix + arm.id,
      same_first_request_as: arm.same_first_request_as && prefix + arm.same_first_request_as,
    };
    // With one run id for all, a comparison calls the arms by these names.
    const alone = { ...summary, run_id: '', arms: [figures] };
    return [{ experiment, planned, figures, fingerprints, arm: figures.id, summary: alone }];
  });
}

function armOf({ planned, figures: { tasks, ...figures } }: Column): Arm {
  const values = (key: string): string => (planned.settings[key] ?? []).flatMap(({ value }) => value ?? []).join(', ');
  const agent = ['agent.harness', 'agent.model', 'agent.variant'].map(values).filter(Boolean).join(' · ');
  const unranked = figures.ranked ? null : unrankedInWords(figures.id, figures);
  return { ...figures, agent, unranked, graded_tasks: tasks.filter(({ graded }) => graded > 0).length };
}

function problemOf({ halted, interrupted, finished_at }: RunRecord): string | null {
  if (halted) return `was halted: ${halted.message}`;
  if (interrupted) return 'was interrupted.';
  return finished_at ? null : 'has not finished.';
}

function pairingsOf(columns: Column[], pairCount: number): Pairing[] {
  const pair = (a: Column, b: Column): Pairing => {
    const { difference, interval, verdict, needed, conclusion, tasks } = compare(a, b, pairCount);
    const flipped = (way: string): string[] => tasks.filter(({ flip }) => flip === way).map(({ id }) => id);
    const changed = tasks.filter((task) => task.changed.length > 0).map(({ id }) => id);
    const lists = { fixed: flipped('fixed'), broken: flipped('broken'), changed };
    return { a: a.arm, b: b.arm, difference, interval, verdict, needed, conclusion, ...lists };
  };
  const challengers = columns.length > ARMS_IN_ALL_PAIRS ? columns.slice(0, 1) : columns;
  return challengers.flatMap((b) => columns.filter((a) => a !== b).map((a) => pair(a, b)));
}

function suiteRate({ experiment: { run, parts }, planned }: Column, suite: string | null): Rate {
  const [arm] = summarize({
    run: { ...run, arms: [planned], tasks: run.tasks.filter((task) => task.suite === suite) },
    runDir: '',
    rows: parts.flatMap((part) => part.rows),
  }).arms;
  return rateOf(arm);
}

function tasksOf(columns: Column[], allParts: ExperimentPart[]): Task[] {
  const tasks = new Map<string, Task>();
  for (const [index, { figures, experiment, planned }] of columns.entries()) {
    for (const { id, suite, counts, graded, missing, pass_rate, verdict, provisional, mixed } of figures.tasks) {
      const task = tasks.get(id) ?? { id, suite, cells: columns.map((): Cell | null => null) };
      const not_run = missing - counts.error - counts.cancelled;
      const { passed } = counts;
      task.cells[index] = { passed, graded, pass_rate, verdict, provisional, not_run, mixed, trials: [] };
      tasks.set(id, task);
    }
    for (const part of experiment.parts) {
      for (const row of part.rows.filter(({ arm }) => arm === planned.id)) {
        tasks.get(row.task_id)?.cells[index]?.trials.push({
          number: row.trial,
          standing: standingOf(row),
          audited: row.audit !== null,
          regressed: row.snapshot === 'regressed',
          run: allParts.indexOf(part),
          dir: trialDirOf('', row),
          evidence: null,
        });
      }
    }
  }
  return [...tasks.values()];
}
