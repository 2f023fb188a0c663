// Grades a run in which a test runner reported results.

import type { GradingContext, Verdict } from '../../../spec/spi/evaluator.js';
import type { TestsRecord } from '../../../spec/stored/result.js';
import { BrokenGraderError } from '../../../system/errors.js';
import { counted } from '../../../system/text/figures.js';
import { listed } from '../findings.js';
import type { Control, ControlRuns } from './controls.js';
import { isTestCase } from './file-kinds.js';
import { namesTests, type Params } from './params.js';
import type { CommandRun } from './run.js';
import type { Test, TestReport } from './tests/report.js';
import { givenTests, isSkip, namedTests, type Requirement, scoreOf, solvedTests } from './tests/required.js';

export interface Grading {
  context: GradingContext;
  params: Params;
  run: CommandRun;
  controls: ControlRuns;
}

const allPass = (required: readonly Requirement[]): boolean => required.every(({ outcome }) => outcome === 'passed');

const failuresIn = ({ tests, unloaded, unfinished }: TestReport): string[] => [
  ...tests.filter(({ status, isWork }) => status === 'failed' && !isWork).map(({ id }) => id),
  ...unloaded,
  ...unfinished,
];

/** The files that the agent was free to edit, apart from its scratch files. It may remove tests from these. */
function editedFiles({ protection: { work, scratch } }: CommandRun): Set<string> {
  const added = new Set(scratch);
  return new Set(work.filter((path) => !added.has(path)));
}

export async function verdictByTests(grading: Grading): Promise<Verdict> {
  const { params, run, controls } = grading;
  const { report } = run;
  if (namesTests(params)) {
    const isDoubtful = (list: Requirement[]): boolean => report.tests.some(isSkip) || !allPass(list);
    const solution = isDoubtful(namedTests(report.tests, params, undefined)) ? await controls.solution() : undefined;
    const required = namedTests(report.tests, params, solution?.report);
    if (solution) assertNamesExist(required, namedTests(solution.report.tests, params, undefined));
    return verdictOn(required, await tampering(grading), report);
  }

  const solution = await controls.solution();
  const solved = solution && (await requiredBySolution(grading, solution));
  const own = solved ?? (await requiredWithoutSolution(grading));
  const required = [...own, ...agentsTests(grading, own)];

  const reference = solved ? solution : undefined;
  const unfinished = report.unfinished.filter((unit) => !reference?.report.unfinished.includes(unit));
  // The command can fail although no test did, as when it also runs a type checker.
  const hasFailure = failuresIn(report).length > 0 || report.tests.some(({ status }) => status === 'failed');
  const failsOtherwise = run.exitCode !== 0 && (own.length === 0 || !hasFailure) && (reference?.exitCode ?? 0) === 0;
  const faults = [
    ...(await tampering(grading)),
    ...(unfinished.length > 0 ? [`${listed(unfinished, ', ')} ended before its tests did`] : []),
    ...(required.length === 0 && unfinished.length === 0 ? ['no test ran'] : []),
    ...(failsOtherwise && required.length > 0 && allPass(required) ? ['the command failed, though no test did'] : []),
  ];
  if (solution && !solved) assertSolutionLoads(report, solution.report);
  const ignored = reference ? failuresIn(reference.report) : [];
  const doubt = `leaves out ${counted(ignored.length, 'test')} that the solution does not pass: ${listed(ignored, ', ')}`;
  return { ...verdictOn(required, faults, report), ...(ignored.length > 0 && { doubt }) };
}

/** Undefined when the solution does not show which tests must pass. */
async function requiredBySolution(
  { context, params, run, controls }: Grading,
  solution: Control,
): Promise<Requirement[] | undefined> {
  if (solution.timedOut) return undefined;
  const work = editedFiles(run);
  const required = (untouched?: Control) => solvedTests(run.report.tests, work, solution.report, untouched?.report);
  const hasFailures = failuresIn(solution.report).length > 0;
  const isPlain = !hasFailures && !solution.report.tests.some(({ isWork }) => isWork) && allPass(required());
  const found = required(isPlain ? undefined : await controls.untouched());
  // A solution that fails some tests and fixes none would let untouched work pass, unless the fix is graded elsewhere.
  const fixesNothing = hasFailures && found.every(({ passedBefore }) => passedBefore);
  const isOnlyGuard = params.files !== undefined || context.evaluatorCount === 1;
  return found.length === 0 || (fixesNothing && isOnlyGuard) ? undefined : found;
}

async function requiredWithoutSolution({ run, controls }: Grading): Promise<Requirement[]> {
  return givenTests(run.report, editedFiles(run), (await controls.untouched())?.report);
}

/** The tests that the agent wrote. They count when the task has no tests, or asked the agent to write them. */
function agentsTests({ params, run }: Grading, own: readonly Requirement[]): Requirement[] {
  const known = new Set(own.map(({ id }) => id));
  const isAsked = ({ file = '' }: Test): boolean =>
    own.length === 0 || params.protect === false || (isTestCase(file) && !run.protection.scratch.includes(file));
  return (
    run.report.tests
      .filter((test) => test.isWork && !known.has(test.id) && !isSkip(test) && isAsked(test))
      // A grader may expect them to fail, as on code with a planted bug. Its exit code then decides.
      .map(({ id, status }) => ({
        id,
        outcome: status === 'passed' || (run.exitCode === 0 && !params.junit) ? 'passed' : 'failed',
        passedBefore: false,
      }))
  );
}

/** The tampering that the probes found, except what they also find on a control, where no agent worked. */
export async function tampering({ run, controls }: Grading): Promise<string[]> {
  if (run.report.tampered.length === 0) return [];
  const usual = ((await controls.solution()) ?? (await controls.untouched()))?.report.tampered ?? [];
  const found = run.report.tampered.filter((what) => !usual.includes(what));
  return found.length > 0 ? [`the work changed how tests are run, in ${listed(found, ', ')}`] : [];
}

// The next two functions make a trial an error only for a fault that the solution has too. If every failure could
// become an error, a faulty solution would leave only passes in the pass rate.

function assertNamesExist(required: readonly Requirement[], onSolution: readonly Requirement[]): void {
  const absent = onSolution.filter(({ outcome }) => outcome === 'missing').map(({ id }) => id);
  const lacking = required.filter(({ outcome }) => outcome !== 'passed');
  if (lacking.length > 0 && lacking.every(({ id, outcome }) => outcome === 'missing' && absent.includes(id))) {
    throw new BrokenGraderError(`the solution has no result for ${listed(absent, ', ')} either`);
  }
}

function assertSolutionLoads(report: TestReport, solution: TestReport): void {
  const stuck = [...solution.unloaded, ...solution.unfinished];
  const failures = failuresIn(report);
  if (failures.length > 0 && failures.every((unit) => stuck.includes(unit))) {
    throw new BrokenGraderError(`${listed(failures, ', ')} does not run to its end on the solution either`);
  }
}

function verdictOn(required: readonly Requirement[], faults: readonly string[], { unloaded }: TestReport): Verdict {
  const idsOf = (wanted: Requirement['outcome']): string[] =>
    required.filter(({ outcome }) => outcome === wanted).map(({ id }) => id);
  const tests: TestsRecord = {
    passed: idsOf('passed').length,
    failed: idsOf('failed'),
    skipped: idsOf('skipped'),
    missing: idsOf('missing'),
  };
  const named = {
    failed: tests.failed.filter((id) => !unloaded.includes(id)),
    'did not load': unloaded,
    skipped: tests.skipped,
    missing: tests.missing,
  };
  const passed = faults.length === 0 && allPass(required);
  const parts = [
    ...faults,
    ...(passed
      ? []
      : Object.entries(named).flatMap(([word, ids]) => (ids.length > 0 ? `${word}: ${listed(ids, ', ')}` : []))),
    ...(required.length > 0 ? [`${tests.passed} of ${counted(required.length, 'test')} passed`] : []),
  ];
  return { passed, score: faults.length > 0 ? 0 : scoreOf(required), details: parts.join('; '), tests };
}
