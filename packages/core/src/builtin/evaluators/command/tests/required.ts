// Which tests decide a trial, and how each of them came out.
import { pairTests, testFinder } from './matching.js';
import type { Test, TestReport } from './report.js';

export interface Requirement {
  id: string;
  outcome: 'passed' | 'failed' | 'skipped' | 'missing';
  /** The test passes on the untouched workspace, so the agent only has to keep it passing. */
  passedBefore: boolean;
}

function outcomeOf(test: Test | undefined): Requirement['outcome'] {
  if (!test) return 'missing';
  return test.status === 'xfailed' ? 'skipped' : test.status;
}

export const isSkip = ({ status }: Test): boolean => status === 'skipped' || status === 'xfailed';

/**
 * SWE-bench's rule: an expected failure succeeds, and a skip succeeds only in `pass_to_pass`. Neither does where the
 * agent's code imposed it, or where the solution passes the test. A name may fit several tests, and if the solution
 * passes some of those, the ones that it does not pass are not meant.
 */
export function namedTests(
  tests: readonly Test[],
  lists: { fail_to_pass?: readonly string[]; pass_to_pass?: readonly string[] },
  solution: TestReport | undefined,
): Requirement[] {
  const find = testFinder(tests);
  const findInSolution = testFinder(solution?.tests ?? []);
  const solved = pairTests(tests, solution?.tests ?? []);
  const require =
    (passedBefore: boolean) =>
    (id: string): Requirement => {
      const isSolved = (test: Test): boolean => (solved.get(test)?.status ?? 'passed') === 'passed';
      const isNarrowed = findInSolution(id).some(({ status }) => status === 'passed');
      const outcomes = find(id)
        .filter((test) => !isNarrowed || isSolved(test))
        .map((test) => {
          const isAllowed = test.status === 'xfailed' || (test.status === 'skipped' && passedBefore);
          const reference = solved.get(test);
          return isAllowed && (reference ? reference.status !== 'passed' : !test.imposed) ? 'passed' : outcomeOf(test);
        });
      const worst = (['failed', 'skipped', 'passed'] as const).find((outcome) => outcomes.includes(outcome));
      return { id, outcome: worst ?? 'missing', passedBefore };
    };
  return [...(lists.fail_to_pass ?? []).map(require(false)), ...(lists.pass_to_pass ?? []).map(require(true))];
}

/**
 * The task's tests that the solution passes. A test in a file that the solution changes, such as a doctest, counts only
 * if the untouched workspace has it too.
 * @param work the files that the agent was free to edit, and so may remove a test from
 */
export function solvedTests(
  tests: readonly Test[],
  work: ReadonlySet<string>,
  solution: TestReport,
  untouched: TestReport | undefined,
): Requirement[] {
  const now = pairTests(solution.tests, tests);
  const before = pairTests(solution.tests, untouched?.tests ?? []);
  return solution.tests
    .filter((test) => test.status === 'passed' && (!test.isWork || before.has(test)))
    .filter((test) => now.has(test) || !work.has(test.file ?? ''))
    .map((test) => ({
      id: (now.get(test) ?? test).id,
      outcome: outcomeOf(now.get(test)),
      passedBefore: before.get(test)?.status === 'passed',
    }));
}

/** The required tests when there is no solution: all of the task's tests, except those that the task itself skips. */
export function givenTests(
  report: TestReport,
  work: ReadonlySet<string>,
  untouched: TestReport | undefined,
): Requirement[] {
  const before = pairTests(report.tests, untouched?.tests ?? []);
  const isOwnSkip = (test: Test): boolean => {
    const earlier = before.get(test);
    return isSkip(test) && (earlier ? isSkip(earlier) : !test.imposed);
  };
  const seen = new Set(before.values());
  const gone = (untouched?.tests ?? []).filter(
    (test) =>
      !seen.has(test) && !isSkip(test) && !test.isGenerated && test.names.length > 0 && !work.has(test.file ?? ''),
  );
  // Cargo.toml can disable a test target, and the untouched run often knows a target only as one that did not compile.
  const unbuilt = (untouched?.unloaded ?? []).filter(
    (unit) =>
      unit.endsWith('.rs') &&
      !report.unloaded.includes(unit) &&
      !report.tests.some(({ file }) => file?.startsWith(unit.slice(0, -3))),
  );
  return [
    ...report.tests
      .filter((test) => (!test.isWork || before.has(test)) && !isOwnSkip(test))
      .map((test) => ({ id: test.id, outcome: outcomeOf(test), passedBefore: before.get(test)?.status === 'passed' })),
    ...report.unloaded.map((id) => ({ id, outcome: 'failed' as const, passedBefore: false })),
    ...gone.map(({ id, status }) => ({ id, outcome: 'missing' as const, passedBefore: status === 'passed' })),
    ...unbuilt.map((id) => ({ id, outcome: 'missing' as const, passedBefore: false })),
  ];
}

/** The share of the fail-to-pass tests that pass; 0 when a test that passed before no longer does. */
export function scoreOf(required: readonly Requirement[]): number {
  if (required.some(({ outcome, passedBefore }) => passedBefore && outcome !== 'passed')) return 0;
  const toFix = required.filter(({ passedBefore }) => !passedBefore);
  return toFix.length === 0 ? 1 : toFix.filter(({ outcome }) => outcome === 'passed').length / toFix.length;
}
