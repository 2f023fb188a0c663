import type { Evaluator, Verdict } from '../../../spec/spi/evaluator.js';
import { BrokenGraderError, messageOf } from '../../../system/errors.js';
import { describeEnding } from '../../../system/processes/ending.js';
import { endOf } from '../../../system/text/escapes.js';
import { listed } from '../findings.js';
import { brokenSetup } from './broken-setup.js';
import { verdictByExit } from './by-exit.js';
import { type Grading, tampering, verdictByTests } from './by-tests.js';
import { controlsOf } from './controls.js';
import { isMissingWork, missingItems } from './missing.js';
import { type Params, params } from './params.js';
import { runGrader } from './run.js';
import { hasResults } from './tests/report.js';

const OUTPUT_SHOWN = 4000;

/**
 * Grades one run. The verdict's details leave out how the command ended, which the caller adds.
 * @throws when the command gave no verdict
 */
async function judge(grading: Grading): Promise<Verdict> {
  const { context, params, run, controls } = grading;
  const { report, reward, protection } = run;
  if (run.timedOut) {
    if ((await controls.solution())?.timedOut) throw new BrokenGraderError('nor does it on the solution');
    return { passed: false, details: '' };
  }
  if (run.unreadable) {
    const isUndelivered = missingItems(run, context.workspace, params).some((item) =>
      isMissingWork(item, context, { params, protection, isForRunner: report.launched }),
    );
    if (isUndelivered) return { passed: false, details: run.unreadable };
    throw new Error(run.unreadable);
  }
  if (reward) {
    const cutShort = report.unfinished.map((unit) => `${unit} ended before its tests did`);
    const faults = reward.passed ? [...(await tampering(grading)), ...cutShort] : [];
    return faults.length > 0 ? { passed: false, details: `${reward.details}, but ${faults.join('; ')}` } : reward;
  }
  if (!hasResults(report)) return verdictByExit(grading);
  const fault = brokenSetup(context, params, run);
  if (fault) throw new Error(fault);
  return verdictByTests(grading);
}

export const command: Evaluator<Params> = {
  name: 'command',
  params,
  files: ({ files }) => ({ files }),
  containerPaths: ({ files_at, reward_dir }) => ({ files_at, reward_dir }),
  commands: ({ run }) => ({ run }),
  async evaluate(context, given) {
    const run = await runGrader(context, given);
    const { protection } = run;
    const ending = describeEnding(given.run, run, given.timeout_seconds);
    // Redact before shortening, since a cut could leave part of a secret unredacted.
    const output = endOf(context.redact(`${run.stdout}${run.stderr}`).trimEnd(), OUTPUT_SHOWN);
    const controls = controlsOf(context, given, run);
    const verdict = await judge({ context, params: given, run, controls }).catch((cause: unknown) => {
      const message = `${ending}: ${messageOf(cause)}\n${output}`.trimEnd();
      throw cause instanceof BrokenGraderError
        ? new BrokenGraderError(message, { cause })
        : new Error(message, { cause });
    });
    // The failing tests come first, since the table at the end of a run shows only the start of this line.
    const headline =
      verdict.tests && !verdict.passed
        ? [verdict.details, ending]
        : [[ending, verdict.details].filter(Boolean).join(': ')];
    const lines = [
      ...headline,
      protection.restored.length > 0 &&
        `run without the agent's changes to ${listed(protection.restored.toSorted(), ', ')}`,
      output,
    ];
    return { ...verdict, details: lines.filter(Boolean).join('\n') };
  },
};
