// Grades a run in which no test runner reported results, mainly by its exit code.
import { posix } from 'node:path';
import type { Verdict } from '../../../spec/spi/evaluator.js';
import { BrokenGraderError } from '../../../system/errors.js';
import { type Grading, tampering, verdictByTests } from './by-tests.js';
import { isMissingWork, isTool, type MissingItem, missingItems } from './missing.js';
import { namesTests } from './params.js';
import { hasResults } from './tests/report.js';
import { summaryIn } from './tests/summaries.js';

const failure = (details: string): Verdict => ({ passed: false, details });

/** @throws when the command gave no verdict; a control run then decides whether the agent or the grader is at fault */
export async function verdictByExit(grading: Grading): Promise<Verdict> {
  return grading.run.exitCode === 0 ? onSuccess(grading) : onFailure(grading);
}

/** Exit code 0 is not enough to pass when the command should have run tests. */
async function onSuccess(grading: Grading): Promise<Verdict> {
  const { params, run, controls } = grading;
  if (params.tests === false) return { passed: true, details: '' };
  const summary = summaryIn(run);
  const expectsTests = namesTests(params) || params.junit !== undefined;
  const control = run.protection.hasTests ? ((await controls.solution()) ?? (await controls.untouched())) : undefined;
  if (namesTests(params) || (control && hasResults(control.report))) return verdictByTests(grading);
  if (expectsTests || summary?.ranTests === false) return failure('no test ran');
  const [tampered] = await tampering(grading);
  if (tampered) return failure(tampered);
  const usual = control?.summary;
  if (usual && !summary) return failure('the test runner ended before its summary');
  if (usual?.ranTests && summary && summary.skips > usual.skips)
    return failure('it skipped tests that the task does not');
  return { passed: true, details: '' };
}

async function onFailure(grading: Grading): Promise<Verdict> {
  const { context, params, run, controls } = grading;
  const { protection, report } = run;
  const items = missingItems(run, context.workspace, params);
  const undelivered = items.find((item) =>
    isMissingWork(item, context, { params, protection, isForRunner: report.launched }),
  );
  const assertSolutionHas = async (wanted: readonly MissingItem[]): Promise<void> => {
    const lacked = wanted.length > 0 ? (await controls.solution())?.missing : undefined;
    const absent = wanted.find(({ name }) => lacked?.includes(name));
    if (absent) throw new BrokenGraderError(`${absent.name} is missing or cannot run, on the solution too`);
  };
  if (undelivered && !items.some(isTool)) {
    await assertSolutionHas([undelivered]);
    return withTests(grading, `${undelivered.name} is missing or cannot run`);
  }

  const lacking = items.find((item) => item.kind !== 'import' || isTool(item));
  if (lacking) {
    const reason = `${lacking.name} is missing or cannot run`;
    throw (await isProgramAbsent(grading, lacking)) ? new BrokenGraderError(reason) : new Error(reason);
  }
  const ranNothing = summaryIn(run)?.ranTests === false;
  if (report.launched && !(ranNothing && !protection.hasTests)) throw new Error('the test runner gave no result');

  // Without a solution, a module that cannot be imported is taken for missing work.
  await assertSolutionHas(items);
  return withTests(grading, ranNothing ? 'no test ran' : '');
}

/** A failure that lists the tests that did not run, if the task names its tests. */
async function withTests(grading: Grading, details: string): Promise<Verdict> {
  return namesTests(grading.params) ? verdictByTests(grading) : failure(details);
}

/**
 * Whether a shell line calls a program that is not installed. A control run on the untouched workspace cannot show
 * this, since the line may fail there before it reaches the program.
 */
async function isProgramAbsent({ context, params }: Grading, { name }: MissingItem): Promise<boolean> {
  const isCalled = params.run.some((line) =>
    line
      .split(/[;&|(\n]/)
      .slice(1)
      .some((part) => part.trim().split(' ', 1)[0] === name),
  );
  const wasChanged = [...context.changes, ...context.ignoredChanges].some(({ path }) => posix.basename(path) === name);
  if (!isCalled || name.includes('/') || wasChanged || context.keepsMachineState) return false;
  const through = ['/bin/sh', '-c', 'command -v "$0"', name];
  return (await context.run(params.run, { timeoutSeconds: params.timeout_seconds, through })).exitCode !== 0;
}
