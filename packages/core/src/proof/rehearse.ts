import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand } from '../grade/commands.js';
import { gradingContext } from '../grade/context.js';
import { runEvaluators } from '../grade/evaluate.js';
import type { Host } from '../host/host.js';
import type { Evaluation } from '../records/result.js';
import { evaluatorOf, type Registry } from '../registry/registry.js';
import type { ResolvedEvaluation, ResolvedTask } from '../resolve/resolved.js';
import type { GradingContext } from '../spi/evaluator.js';
import type { ModelAccess } from '../spi/model-access.js';
import { withTrial } from '../trial/lifecycle.js';
import { beginRecord } from '../trial/record.js';
import type { Trial } from '../trial/trial.js';
import { recordChanges } from '../workspace/changes.js';
import { overlay } from '../workspace/copy.js';
import { removeFolder } from '../workspace/folders.js';
import { prepareWorkspace } from '../workspace/prepare.js';

/** What only an agent's run, or money, can give an evaluator. */
export type Need = 'answer' | 'events' | 'model';

/** What one evaluator made of work that no agent did. */
export interface Reading {
  entry: ResolvedEvaluation;
  evaluation?: Evaluation;
  fault?: string;
  /** What it asked for in vain. */
  lacked?: Need;
}

export function callsModel(registry: Registry, entry: ResolvedEvaluation): boolean {
  return evaluatorOf(registry, entry).model !== undefined;
}

/** Grades a fresh workspace after a command, or with some files laid over it, and stores nothing. The readings are in the task's order. */
export async function rehearse(
  host: Host,
  task: ResolvedTask,
  work: { files?: string; run?: readonly string[]; answer?: string },
  signal?: AbortSignal,
): Promise<Reading[]> {
  const trialDir = mkdtempSync(join(tmpdir(), 'bench-check-'));
  try {
    return await withTrial(host, task, { number: 1, trialDir, signal }, async (trial) => {
      beginRecord(trial, task.prompt);
      writeFileSync(join(trialDir, 'events.jsonl'), '');
      const baseline = await prepareWorkspace(trial);
      if (work.run) await solve(trial, work.run);
      else if (work.files) await overlay(work.files, trial.folders.workspace);
      const { found } = await recordChanges(baseline, trial.folders, join(trialDir, 'changes.patch'), host.redactor);
      const context = gradingContext(trial, { answer: work.answer ?? '', baseline, ...found }, withoutModel(host));
      const readings = await readAll(trial, context, work.answer !== undefined);
      trial.signal.throwIfAborted();
      await trial.server?.assertAlive();
      return readings;
    });
  } finally {
    removeFolder(trialDir);
  }
}

/** In the agent's place, and with its time. Only the evaluators say whether it did the job, so its exit code does not count. */
async function solve(trial: Trial, run: readonly string[]): Promise<void> {
  const { solution, solution_at, limits } = trial.task;
  const fresh = solution && solution_at ? { [solution_at]: solution } : undefined;
  const { timedOut } = await runCommand(trial, run, { timeoutSeconds: limits.timeout_seconds, fresh });
  if (timedOut) throw new Error(`${run.join(' ')} did not finish in ${limits.timeout_seconds} s`);
}

/** In case an evaluator has a model that it did not declare. */
function withoutModel({ redactor }: Host): ModelAccess {
  return {
    mock: true,
    connect: () => Promise.reject(new Error('bench check calls no model')),
    redact: (text) => redactor.text(text),
  };
}

/** One at a time, to see what each asks for; as in a trial, those that only read go first. */
async function readAll(trial: Trial, context: GradingContext, hasAnswer: boolean): Promise<Reading[]> {
  const { registry } = trial.host;
  const readings = trial.task.evaluation.map((entry): Reading => ({ entry }));
  const writes = ({ entry }: Reading): number => Number(!evaluatorOf(registry, entry).readOnly);
  for (const reading of readings.toSorted((one, other) => writes(one) - writes(other))) {
    if (callsModel(registry, reading.entry)) {
      reading.lacked = 'model';
      continue;
    }
    const alone = { ...trial, task: { ...trial.task, evaluation: [reading.entry] } };
    const watched = watch(context, (need) => {
      if (need === 'events' || !hasAnswer) reading.lacked = need;
    });
    const { evaluations, faults } = await runEvaluators(alone, watched);
    [reading.evaluation] = evaluations;
    [reading.fault] = faults;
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
  };
}
