import type { Host } from '../../host/host.js';
import type { ResolvedFollowUp } from '../../plan/settings/resolved.js';
import type { ConversationRecord } from '../../spec/stored/conversation.js';
import type { TrialError } from '../../spec/stored/result.js';
import { STOP_REASONS } from '../../spec/stored/stop-reasons.js';
import type { Trial } from '../../stages/context/trial.js';
import { sumOf, UNGRADED } from '../../stages/grade/grade.js';
import { broken, CANCELLED } from '../../stages/launch/ending.js';
import type { WhilePaused } from '../../stages/launch/stage.js';
import type { Baseline } from '../../stages/workspace/prepare.js';
import { messageOf } from '../../system/errors.js';
import type { Attempt } from '../attempt/attempt.js';
import { gradeStep, unreached, type WorkSoFar } from './steps.js';
import { UserModel } from './user.js';

/** The user's side of one trial: the task's follow-ups with their verdicts, or the model that plays the user. */
export class Conversation {
  private readonly steps: readonly ResolvedFollowUp[];
  private readonly user: UserModel | undefined;
  private readonly verdicts = { ...UNGRADED };
  private messages = 0;
  /** How many entries of `follow_ups` have been sent, or need no sending. */
  private reached = 0;
  private graded = 0;
  private endedBy: ConversationRecord['ended_by'] = 'agent';
  private error: TrialError | undefined;

  constructor(
    private readonly trial: Trial,
    private readonly host: Host,
    private readonly baseline: Baseline,
  ) {
    const { follow_ups = [], user } = trial.task;
    this.steps = follow_ups;
    this.user = user && new UserModel(trial, host, user);
    this.reachPromptless();
  }

  /** The next message, now that the agent has answered the last. Undefined when there is none. It never throws. */
  async next(work: WorkSoFar, whilePaused: WhilePaused): Promise<string | undefined> {
    const message = await (this.user ? this.askUser(this.user, work.answer) : this.followUp(work, whilePaused));
    if (message !== undefined) this.messages++;
    return message;
  }

  /** Once the agent has ended: grades the follow-ups that are left, and adds the conversation to the attempt. */
  async conclude(acted: Attempt): Promise<Attempt> {
    const { answer, unredacted, policy } = acted;
    if (policy && !this.error && STOP_REASONS[acted.ending.stop_reason].graded) {
      await this.gradeReached({ answer, unredacted, skills: policy.skills }, async (work) => {
        const release = await this.trial.sandbox.hold();
        return work().finally(release);
      });
    }
    const missed = this.steps.flatMap((step, index) => (index < this.reached ? [] : unreached(step, index + 1)));
    const { error, verdicts } = this;
    const isCancelled = error && this.trial.signal.aborted;
    return {
      ...acted,
      ending: isCancelled ? CANCELLED : error ? broken(error) : acted.ending,
      // Where there is no verdict, this keeps what the judge has cost.
      grade: { ...UNGRADED, judging: verdicts.judging },
      steps: { evaluations: [...verdicts.evaluations, ...missed], judging: verdicts.judging },
      conversation: {
        messages: this.messages,
        ended_by: error ? 'error' : this.endedBy,
        user: (await this.user?.models.close()) ?? null,
      },
    };
  }

  private async askUser(user: UserModel, answer: string): Promise<string | undefined> {
    if (this.messages === this.trial.task.user?.max_exchanges) return this.end('max_exchanges');
    try {
      return (await user.replyTo(answer)) ?? this.end('user');
    } catch (error) {
      const message = `the model that plays the user failed: ${messageOf(error)}`;
      this.error = { code: 'user_failed', message, ...(user.models.halts && { halts: true }) };
      return undefined;
    }
  }

  private async followUp(work: WorkSoFar, whilePaused: WhilePaused): Promise<string | undefined> {
    const step = this.steps[this.reached];
    // The last follow-ups are graded once the agent has ended.
    if (!step) return this.end('last_follow_up');
    await this.gradeReached(work, whilePaused);
    if (this.error) return undefined;
    this.reached++;
    this.reachPromptless();
    return step.prompt;
  }

  private reachPromptless(): void {
    while (this.reached < this.steps.length && !this.steps[this.reached]?.prompt) this.reached++;
  }

  private async gradeReached(work: WorkSoFar, whilePaused: WhilePaused): Promise<void> {
    const { trial, host, baseline, verdicts } = this;
    while (this.graded < this.reached && !this.error) {
      const number = ++this.graded;
      if (!this.steps[number - 1]?.evaluation.length) continue;
      try {
        const { evaluations, judging, error } = await whilePaused(() =>
          gradeStep(trial, host, number, { ...work, baseline }),
        );
        verdicts.evaluations = [...verdicts.evaluations, ...evaluations];
        verdicts.judging = sumOf(verdicts.judging, judging);
        this.error = error && { ...error, message: `follow-up ${number}: ${error.message}` };
      } catch (error) {
        this.error = { code: 'internal', message: `follow-up ${number} could not be graded: ${messageOf(error)}` };
      }
    }
  }

  private end(by: ConversationRecord['ended_by']): undefined {
    this.endedBy = by;
  }
}
