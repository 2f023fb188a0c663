import type { ResolvedTask } from '@bench/core/plan';
import type { Halt, TrialResult } from '@bench/core/records';

/** A refused trial costs nothing, so a few are spent on making sure that the refusal lasts. */
const REFUSALS_IN_A_ROW = 3;

const ADVICE = {
  provider_auth: ['refused the credentials', 'Correct the key or log in again.'],
  provider_credit: ['reported an empty account', 'Add credit.'],
  provider_error: ['could not be used', "Correct the model's name, the URL or the trusted certificates."],
} as const;

/** Detects errors that every further trial would hit too, such as a full disk, a bad key or a used-up subscription. */
export class HaltDetector {
  /** Consecutive refusals by provider account, since the results of other arms come between those of a failing one. */
  private readonly refusals = new Map<string, number>();

  after({ agent }: ResolvedTask, { outcome, error, replay }: TrialResult): Halt | undefined {
    const account = JSON.stringify([agent.harness, agent.model, agent.endpoint, agent.login_file]);
    if (outcome === 'passed' || outcome === 'failed') this.refusals.delete(account);
    if (error?.code === 'disk_full') return { reason: error.code, message: `${error.message}. Free some space.` };
    if (!error?.halts || replay) return undefined;

    const { code: reason, message, retry_at } = error;
    const user = [agent.harness, agent.model].filter(Boolean).join(' with ');
    if (reason === 'grader_failed') {
      const fix = 'Mend that, then grade the finished work with `bench regrade`, which runs no agent again.';
      return { reason, message: `the judge's model cannot be used (${message}). ${fix}` };
    }
    if (reason === 'user_failed') return { reason, message: `${message}. Mend that, then resume.` };
    if (reason === 'provider_rate_limit') {
      const when = retry_at ? `after ${retry_at}` : 'when it has lifted';
      return { reason, message: `${user} has reached a limit on its usage (${message}). Resume ${when}.` };
    }
    if (reason !== 'provider_auth' && reason !== 'provider_credit' && reason !== 'provider_error') return undefined;
    const count = (this.refusals.get(account) ?? 0) + 1;
    this.refusals.set(account, count);
    if (count < REFUSALS_IN_A_ROW) return undefined;
    const [what, fix] = ADVICE[reason];
    return { reason, message: `the provider ${what} in ${count} trials in a row of ${user}. ${fix}` };
  }
}
