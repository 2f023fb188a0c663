import type { SharedContext } from '../grade/context.js';
import { withControls } from '../grade/controls.js';
import { runEvaluator } from '../grade/evaluate.js';
import { type StagedWork, withStagedWork } from '../grade/stage-work.js';
import type { Host } from '../host/host.js';
import type { Evaluation } from '../records/result.js';
import { evaluatorOf, type Registry } from '../registry/registry.js';
import type { ResolvedEvaluation, ResolvedTask } from '../resolve/resolved.js';
import type { GradingContext } from '../spi/evaluator.js';
import type { Trial } from '../trial/trial.js';

/** What only an agent's run, or money, can give an evaluator. */
export type Need = 'answer' | 'events' | 'model';

/** What one evaluator made of work that no agent did. */
export interface Reading {
  entry: ResolvedEvaluation;
  evaluation?: Evaluation;
  doubt?: string;
  fault?: string;
  /** What it asked for in vain. */
  lacked?: Need;
}

export function callsModel(registry: Registry, entry: ResolvedEvaluation): boolean {
  return evaluatorOf(registry, entry).model !== undefined;
}

/** Grades work that no agent did, and stores nothing. The readings are in the task's order. */
export function rehearse(host: Host, task: ResolvedTask, work: StagedWork, signal?: AbortSignal): Promise<Reading[]> {
  return withStagedWork(host, task, { work, signal }, (trial, context) =>
    readAll(trial, context, work.answer !== undefined),
  );
}

/** One at a time, to see what each asks for; as in a trial, those that only read go first. */
async function readAll(trial: Trial, context: SharedContext, hasAnswer: boolean): Promise<Reading[]> {
  const { registry } = trial.host;
  const readings = trial.task.evaluation.map((entry): Reading => ({ entry }));
  const writes = ({ entry }: Reading): number => Number(!evaluatorOf(registry, entry).readOnly);
  for (const reading of readings.toSorted((one, other) => writes(one) - writes(other))) {
    const { entry } = reading;
    if (callsModel(registry, entry)) {
      reading.lacked = 'model';
      continue;
    }
    const watched = watch(withControls(trial, entry, context), (need) => {
      if (need === 'events' || !hasAnswer) reading.lacked = need;
    });
    Object.assign(reading, await runEvaluator(trial, entry, watched));
  }
  return readings;
}

/** Observed, and not declared, so that it holds for a plugin's evaluators too. */
function watch(context: GradingContext, asked: (need: Need) => void): GradingContext {
  return {
    ...context,
    get answer() {
      asked('answer');
      return context.answer;
    },
    get evidenceDir() {
      asked('events');
      return context.evidenceDir;
    },
    get skills() {
      asked('events');
      return { supplied: [], read: [] };
    },
    events() {
      asked('events');
      return context.events();
    },
    shellOutputs() {
      asked('events');
      return context.shellOutputs();
    },
  };
}
