import { params } from '../../builtin/evaluators/command/params.js';
import { runGrader } from '../../builtin/evaluators/command/run.js';
import { testFinder } from '../../builtin/evaluators/command/tests/matching.js';
import type { Host } from '../../host/host.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { ControlSide } from '../../spec/spi/evaluator.js';
import { failureOf } from '../../stages/grade/command-failure.js';
import { solutionOf, withStagedWork } from '../controls/staged-work.js';

/** One run of a task's tests. */
export interface ObservedTests {
  /** The ids of the tests that ran, without those in files that the solution changes. */
  ids: string[];
  /** Whether the test has a result. It has none where its file or package did not load. */
  ran(id: string): boolean;
  /** Whether an entry of `fail_to_pass` with this id would be satisfied. */
  passes(id: string): boolean;
  timedOut: boolean;
  seconds: number;
  /** How the command failed, with its output. */
  failure?: string;
}

/** `given` is the untouched workspace without the hidden tests: what an agent finds when it starts. */
type Side = ControlSide | 'given';

/** Runs the task's first evaluator, which is a `command`, on work that no agent did. */
export function observeTests(
  host: Host,
  task: ResolvedTask,
  { side, timeoutSeconds, signal }: { side: Side; timeoutSeconds: number; signal?: AbortSignal },
): Promise<ObservedTests> {
  const own = params.parse(task.evaluation[0]?.params);
  const given = { ...own, timeout_seconds: timeoutSeconds, files: side === 'given' ? undefined : own.files };
  const work = (side === 'solution' && solutionOf(task)) || {};
  return withStagedWork(host, task, { work, signal }, async (trial, context, crash) => {
    if (crash) throw new Error(`solution_run: ${crash}`);
    const solutionChanges = async (): Promise<string[]> => context.changes.map(({ path }) => path);
    const startedMs = performance.now();
    const run = await runGrader({ ...context, control: async () => undefined, solutionChanges }, given);
    const { tests } = run.report;
    const find = testFinder(tests);
    return {
      ids: tests.filter(({ isWork }) => !isWork).map(({ id }) => id),
      ran: (id) => find(id).length > 0,
      passes: (id) => find(id).length > 0 && find(id).every(({ status }) => status === 'passed'),
      timedOut: run.timedOut,
      seconds: (performance.now() - startedMs) / 1000,
      failure: failureOf(trial, given.run, run, timeoutSeconds),
    };
  });
}
