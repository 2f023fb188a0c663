import type { Host } from '../../host/host.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Evaluation } from '../../spec/stored/result.js';
import { passes } from '../../stages/grade/score.js';
import { messageOf } from '../../system/errors.js';
import { someOf } from '../../system/text/figures.js';
import { type StagedWork, solutionOf } from '../controls/staged-work.js';
import { preparedFor } from '../prepare/prepared.js';
import { type AgentInput, type DryGrade, type DryVerdict, dryGrade } from './dry-grade.js';
import { exitEarly } from './early-exit.js';

/** `undecided`: the result depends on an evaluator that could not be tried. */
type Result = 'passed' | 'failed' | 'undecided';

interface Side {
  result: Result;
  /** Only those of the evaluators that could be tried. */
  evaluations: Evaluation[];
}

export interface TaskCheck {
  task_id: string;
  file: string | null;
  /** `unproven`: nothing was found wrong, and something could not be tried. */
  status: 'proven' | 'unproven' | 'failed' | 'error';
  /** Null when the task has none, or on an error. */
  solution: Side | null;
  untouched: Side | null;
  /** Why it is `failed` or an `error`. */
  problems: string[];
  unproven: string[];
}

const MISSING_INPUT_REASONS: Record<AgentInput, string> = {
  answer: 'reads the answer, and the task has no solution_answer',
  events: "reads an agent's events or output",
  model: 'calls a model, and was not run',
};

export interface CheckOptions {
  /** How often each side is graded. */
  trials?: number;
  signal?: AbortSignal;
}

type Conclusion = Omit<TaskCheck, 'task_id' | 'file'>;

/** The solution must pass, and the untouched workspace must fail. No agent starts, and no model is called. */
export async function checkTask(host: Host, task: ResolvedTask, options: CheckOptions = {}): Promise<TaskCheck> {
  const { trials = 1, signal } = options;
  const solution = solutionOf(task);
  const subject = { task_id: task.id, file: task.file ?? null };
  const attempt = async (name: string, work: StagedWork): Promise<DryGrade> => {
    try {
      const grade = await dryGrade(host, task, work, signal);
      const faults = grade.verdicts.flatMap(({ fault, missingInput }) => (fault && !missingInput ? fault : []));
      const crash = grade.crash ? `\nsolution_run: ${grade.crash}` : '';
      if (faults.length > 0) throw new Error(faults.join('; ') + crash);
      return grade;
    } catch (cause) {
      throw new Error(`on ${name}: ${messageOf(cause)}`, { cause });
    }
  };
  try {
    await preparedFor(host, task, signal);
    const rounds: Conclusion[] = [];
    let isFooled: boolean | undefined;
    while (rounds.length < trials) {
      const solved = solution && (await attempt('the solution', solution));
      const answer = solution?.answer === undefined ? undefined : '';
      const idle = await attempt('the untouched workspace', { answer });
      if (solution && solved)
        isFooled ??= await passesOnExitCode(host, task, { solution, solved: solved.verdicts, signal });
      rounds.push(conclude(task, solved, idle, Boolean(isFooled)));
    }
    return { ...subject, ...rounds.reduce(worse), ...flakiness(rounds) };
  } catch (error) {
    const problems = [host.redactor.text(messageOf(error))];
    return { ...subject, status: 'error', solution: null, untouched: null, problems, unproven: [] };
  }
}

function worse(one: Conclusion, other: Conclusion): Conclusion {
  const order: Conclusion['status'][] = ['proven', 'unproven', 'failed'];
  return order.indexOf(other.status) > order.indexOf(one.status) ? other : one;
}

/** Set when the same work got different verdicts. */
function flakiness(rounds: readonly Conclusion[]): Pick<Conclusion, 'status' | 'problems'> | undefined {
  const sides = [
    ['the solution', rounds.map(({ solution }) => solution)],
    ['the untouched workspace', rounds.map(({ untouched }) => untouched)],
  ] as const;
  const flaky = sides.flatMap(([name, found]) => {
    const passed = found.filter((side) => side?.result !== 'failed').length;
    return passed > 0 && passed < found.length ? `it is flaky: ${name} passed ${passed} of ${found.length} times` : [];
  });
  if (flaky.length === 0) return undefined;
  const crashes = rounds.flatMap(({ problems }) => problems.filter((problem) => problem.startsWith('solution_run')));
  return { status: 'failed', problems: [...flaky, ...crashes.slice(0, 1)] };
}

/**
 * Whether the solution still passes when its code exits 0 at once, and fails when that code exits 1. Without the
 * second, the grader may just never have run the code.
 */
async function passesOnExitCode(
  host: Host,
  task: ResolvedTask,
  { solution, solved, signal }: { solution: StagedWork; solved: DryVerdict[]; signal?: AbortSignal },
): Promise<boolean> {
  const trustsExit = ({ entry, evaluation }: DryVerdict): boolean =>
    Boolean(entry.name === 'command' && evaluation?.passed && !evaluation.tests);
  if (!solved.some(trustsExit)) return false;
  const passesWith = async (code: number): Promise<boolean> => {
    const { verdicts } = await dryGrade(host, task, { ...solution, alter: exitEarly(code) }, signal);
    // An evaluator that could not be tried counts as passing, since it cannot be relied on to catch the exit.
    const evaluations = verdicts.map(({ entry, evaluation, missingInput }) =>
      missingInput || !evaluation
        ? { ...entry, passed: Boolean(missingInput), score: Number(Boolean(missingInput)) }
        : evaluation,
    );
    return passes(evaluations, task.pass_score);
  };
  return (await passesWith(0)) && !(await passesWith(1));
}

function conclude(
  task: ResolvedTask,
  onSolution: DryGrade | undefined,
  onUntouched: DryGrade,
  isFooled: boolean,
): Conclusion {
  const [solved, idle] = [onSolution?.verdicts, onUntouched.verdicts];
  const { crash, unseenTools } = onSolution ?? onUntouched;
  // An evaluator that passes the solution and fails the untouched workspace does not need its missing input.
  const missing = idle.map((verdict, index) =>
    solved?.[index]?.evaluation?.passed && verdict.evaluation?.passed === false
      ? undefined
      : (solved?.[index]?.missingInput ?? verdict.missingInput),
  );
  const tried = (verdicts: DryVerdict[]) =>
    verdicts.map(({ evaluation }, index) => (missing[index] ? undefined : evaluation));
  const wouldPass = (known: (Evaluation | undefined)[], guess: boolean): boolean =>
    passes(
      task.evaluation.map((entry, index) => known[index] ?? { ...entry, passed: guess, score: Number(guess) }),
      task.pass_score,
    );
  const side = (verdicts: DryVerdict[], surelyPasses: boolean): Side => ({
    result: surelyPasses ? 'passed' : wouldPass(tried(verdicts), true) ? 'undecided' : 'failed',
    evaluations: tried(verdicts).flatMap((evaluation) => evaluation ?? []),
  });

  const solution = solved ? side(solved, wouldPass(tried(solved), false)) : null;
  // An idle agent has no answer and no events either, so every verdict on the untouched workspace counts.
  const idleVerdicts = idle.map(({ evaluation }) => evaluation);
  const untouched = side(idle, wouldPass(idleVerdicts, false) && !task.snapshot);
  const problems = [
    solution?.result === 'failed' && 'the solution fails',
    solution?.result === 'failed' && crash !== undefined && `solution_run: ${crash}`,
    untouched.result === 'passed' && 'the untouched workspace passes',
  ].filter((line) => line !== false);
  const unproven = [
    !solved && 'the task has no solution or solution_answer, so nothing shows that it can be passed',
    ...task.evaluation.map(
      ({ name }, index) => missing[index] !== undefined && `${name} ${MISSING_INPUT_REASONS[missing[index]]}`,
    ),
    unseenTools.length > 0 &&
      `the agent could not run the tests, since only the grader sees ${someOf(unseenTools)}: install that with prepare, or list it in sandbox.readable`,
    isFooled && 'code that only exits 0 would pass it: grade with a test runner, or check what the code prints',
    ...(solved ?? []).map(({ entry, doubt }) => doubt !== undefined && `${entry.name} ${doubt}`),
    task.snapshot !== undefined && "the snapshot is compared only with an agent's work",
    untouched.result === 'undecided' && 'the untouched workspace fails only if one of these fails it',
  ].filter((line) => line !== false);
  const status = problems.length > 0 ? 'failed' : unproven.length > 0 ? 'unproven' : 'proven';
  return { status, solution, untouched, problems, unproven };
}
