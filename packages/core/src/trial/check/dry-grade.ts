import type { Host } from '../../host/host.js';
import { evaluatorOf, type Registry } from '../../plan/registry/registry.js';
import type { ResolvedEvaluation, ResolvedTask } from '../../plan/settings/resolved.js';
import type { GradingContext } from '../../spec/spi/evaluator.js';
import type { Evaluation } from '../../spec/stored/result.js';
import type { Trial } from '../../stages/context/trial.js';
import type { SharedContext } from '../../stages/grade/context.js';
import { recordVerdict } from '../../stages/grade/evaluate.js';
import { controlsFor } from '../controls/controls.js';
import { type StagedWork, withStagedWork } from '../controls/staged-work.js';
import { unseenTools } from './unseen-tools.js';

/** An evaluator's input that takes an agent's run, or a paid model call. */
export type AgentInput = 'answer' | 'events' | 'model';

/** One evaluator's result on work that no agent did. */
export interface DryVerdict {
  entry: ResolvedEvaluation;
  evaluation?: Evaluation;
  doubt?: string;
  fault?: string;
  /** The input that the evaluator asked for and could not get. */
  missingInput?: AgentInput;
}

export function callsModel(registry: Registry, entry: ResolvedEvaluation): boolean {
  return evaluatorOf(registry, entry).model !== undefined;
}

export interface DryGrade {
  /** In the task's order. */
  verdicts: DryVerdict[];
  /** How `solution_run` failed, with its output. */
  crash?: string;
  /** The programs and packages with which the graders run, and that the agent cannot see. */
  unseenTools: string[];
}

/** Grades work that no agent did, and stores nothing. */
export function dryGrade(host: Host, task: ResolvedTask, work: StagedWork, signal?: AbortSignal): Promise<DryGrade> {
  return withStagedWork(host, task, { work, signal }, async (trial, context, crash) => {
    const verdicts = await gradeEach(host, trial, context, work.answer !== undefined);
    const runningTests = verdicts.filter(({ entry, evaluation }) => entry.name === 'command' && evaluation?.tests);
    return {
      verdicts,
      crash,
      unseenTools: unseenTools(
        host,
        trial,
        runningTests.map(({ entry }) => entry),
      ),
    };
  });
}

/** Runs the evaluators one at a time, to see what each asks for. As in a trial, read-only ones go first. */
async function gradeEach(host: Host, trial: Trial, context: SharedContext, hasAnswer: boolean): Promise<DryVerdict[]> {
  const { registry } = host;
  const controls = controlsFor(host, trial);
  const verdicts = trial.task.evaluation.map((entry): DryVerdict => ({ entry }));
  const writes = ({ entry }: DryVerdict): number => Number(!evaluatorOf(registry, entry).readOnly);
  for (const verdict of verdicts.toSorted((one, other) => writes(one) - writes(other))) {
    const { entry } = verdict;
    if (callsModel(registry, entry)) {
      verdict.missingInput = 'model';
      continue;
    }
    const watched = watch({ ...context, ...controls.of(entry) }, (input) => {
      if (input === 'events' || !hasAnswer) verdict.missingInput = input;
    });
    const evaluate = async () => evaluatorOf(registry, entry).evaluate(watched, entry.params);
    Object.assign(verdict, await recordVerdict(trial, entry, evaluate));
  }
  return verdicts;
}

/** Reports each input that an evaluator reads. Evaluators need not declare them, so it works for plugins too. */
function watch(context: GradingContext, asked: (input: AgentInput) => void): GradingContext {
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
