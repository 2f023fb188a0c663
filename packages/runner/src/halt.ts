import type { ResolvedTask } from '@bench/core/plan';
import type { Halt, TrialResult } from '@bench/core/records';

const REFUSALS_IN_A_ROW = 3;

const ADVICE = {
  provider_auth: ['refused the credentials', 'Correct the key or log in again.'],
  provider_credit: ['reported an empty account', 'Add credit.'],
} as const;

/** Detects errors that every further trial would hit too: a full disk, a bad key or an empty account. */
export class HaltDetector {
  /** Consecutive refusals by provider account, since the results of other arms come between those of a failing one. */
  private readonly refusals = new Map<string, number>();

  after({ agent }: ResolvedTask, { outcome, error }: TrialResult): Halt | undefined {
    const account = JSON.stringify([agent.harness, agent.model, agent.endpoint, agent.login_file]);
    if (outcome === 'passed' || outcome === 'failed') this.refusals.delete(account);
    if (error?.code === 'disk_full') return { reason: error.code, message: `${error.message}. Free some space.` };
    if (error?.code !== 'provider_auth' && error?.code !== 'provider_credit') return undefined;

    const count = (this.refusals.get(account) ?? 0) + 1;
    this.refusals.set(account, count);
    if (count < REFUSALS_IN_A_ROW) return undefined;
    const [what, fix] = ADVICE[error.code];
    const user = [agent.harness, agent.model].filter(Boolean).join(' with ');
    return { reason: error.code, message: `the provider ${what} in ${count} trials in a row of ${user}. ${fix}` };
  }
}
