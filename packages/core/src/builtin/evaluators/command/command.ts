import type { Evaluator, Verdict } from '../../../spec/spi/evaluator.js';
import { BrokenGraderError, messageOf } from '../../../system/errors.js';
import { listed } from '../findings.js';
import { attemptGrading } from './attempt.js';
import { brokenSetup } from './broken-setup.js';
import { verdictByExit } from './by-exit.js';
import { type Grading, tampering, verdictByTests } from './by-tests.js';
import { controlsOf } from './controls.js';
import { isAgentsToDeliver, missingPieces } from './missing.js';
import { type Params, params } from './params.js';
import { hasResults } from './tests/report.js';

const OUTPUT_SHOWN = 4000;

/**
 * The details are what the run's ending alone does not say.
 * @throws when the command gave no verdict
 */
async function judge(grading: Grading): Promise<Verdict> {
  const { context, params, attempt, controls } = grading;
  const { report, reward, protection } = attempt;
  if (attempt.timedOut) {
    if ((await controls.solution())?.timedOut) throw new BrokenGraderError('nor does it on the solution');
    return { passed: false, details: '' };
  }
  if (attempt.unreadable) {
    const isUndelivered = missingPieces(attempt, context.workspace, params).some((piece) =>
      isAgentsToDeliver(piece, context, { params, protection, isForRunner: report.launched }),
    );
    if (isUndelivered) return { passed: false, details: attempt.unreadable };
    throw new Error(attempt.unreadable);
  }
  if (reward) {
    const cutShort = report.unfinished.map((unit) => `${unit} ended before its tests did`);
    const faults = reward.passed ? [...(await tampering(grading)), ...cutShort] : [];
    return faults.length > 0 ? { passed: false, details: `${reward.details}, but ${faults.join('; ')}` } : reward;
  }
  if (!hasResults(report)) return verdictByExit(grading);
  const fault = brokenSetup(context, params, attempt);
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
    const attempt = await attemptGrading(context, given);
    const { exitCode, timedOut, protection } = attempt;
    const exit = exitCode === null ? 'was ended by a signal' : `exited ${exitCode}`;
    const ending = `${given.run.join(' ')} ${timedOut ? `did not finish in ${given.timeout_seconds} s` : exit}`;
    // Before it is cut, which could leave a part of a secret.
    const output = context.redact(`${attempt.stdout}${attempt.stderr}`).trimEnd().slice(-OUTPUT_SHOWN);
    const controls = controlsOf(context, given, attempt);
    const verdict = await judge({ context, params: given, attempt, controls }).catch((cause: unknown) => {
      const message = `${ending}: ${messageOf(cause)}\n${output}`.trimEnd();
      throw cause instanceof BrokenGraderError
        ? new BrokenGraderError(message, { cause })
        : new Error(message, { cause });
    });
    // The failing tests come first, since the closing table shows only the start of this line.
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
