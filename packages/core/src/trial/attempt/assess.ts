import { join } from 'node:path';
import type { Host } from '../../host/host.js';
import { assertUnedited } from '../../plan/fingerprint.js';
import { STOP_REASONS } from '../../spec/stored/stop-reasons.js';
import type { Trial } from '../../stages/context/trial.js';
import type { Work } from '../../stages/grade/context.js';
import { grade } from '../../stages/grade/grade.js';
import { broken, CANCELLED, withBrokenGrader } from '../../stages/launch/ending.js';
import { recordChanges } from '../../stages/workspace/changes.js';
import { messageOf } from '../../system/errors.js';
import { controlsFor } from '../controls/controls.js';
import { type Attempt, endingAfter, withoutVerdict } from './attempt.js';
/**
 * The third step: records what the agent changed, and grades it. It never throws.
 * @param start `repaired` says that the work is a repair agent's
 */
export async function assess(
  trial: Trial,
  host: Host,
  acted: Attempt,
  start: Pick<Work, 'baseline' | 'repaired'>,
): Promise<Attempt> {
  const { answer, unredacted, policy } = acted;
  if (!policy) return acted;
  const attempt = { ...acted };
  try {
    const patchFile = join(trial.dir, 'changes.patch');
    const { found, record } = await recordChanges(start.baseline, trial.folders, patchFile, trial.redactor);
    attempt.changes = record;
    if (STOP_REASONS[acted.ending.stop_reason].graded) {
      const work = { ...start, ...found, answer, unredacted, skills: policy.skills };
      attempt.grade = await grade(trial, host, work, { controls: controlsFor(host, trial), steps: acted.steps });
      const { error } = attempt.grade;
      if (error) attempt.ending = trial.signal.aborted ? CANCELLED : withBrokenGrader(acted.ending, error);
      const edit = await assertUnedited(host, trial.task).catch(messageOf);
      if (edit)
        return withoutVerdict(attempt, withBrokenGrader(acted.ending, { code: 'grader_failed', message: edit }));
    }
    if (!attempt.grade?.passed) await trial.server?.assertAlive();
    const { outage } = acted;
    // An attempt that was not graded has no score.
    if (!outage || typeof attempt.grade?.score !== 'number' || attempt.grade.passed) return attempt;
    const calls = outage.code === 'server_failed' ? 'tool calls' : 'model calls';
    const message = `the agent failed after one of its ${calls} was never answered: ${outage.message}`;
    return withoutVerdict(attempt, broken({ ...outage, message }));
  } catch (error) {
    return withoutVerdict(attempt, endingAfter(trial, error, 'internal'));
  }
}
