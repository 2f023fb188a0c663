import type { Host } from '../../host/host.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { MockStep } from '../../spec/schema/mock.js';
import type { SimulatedUser, UserTurn } from '../../spec/spi/user.js';
import type { Trial } from '../../stages/context/trial.js';
import { type OwnModels, openModelAccess } from '../../stages/grade/model-access.js';

/** The model that plays a task's user. It is told what was said, and nothing else of the task or the workspace. */
export class UserModel {
  readonly models: OwnModels;
  private readonly player: SimulatedUser;
  private readonly messages: UserTurn['messages'];

  constructor(
    private readonly trial: Trial,
    host: Host,
    private readonly settings: NonNullable<ResolvedTask['user']>,
  ) {
    if (!host.registry.simulatedUser) throw new Error('no plugin brings a model that plays the user');
    this.player = host.registry.simulatedUser;
    this.messages = [{ from: 'user', text: trial.task.arm_prompt?.original ?? trial.task.prompt }];
    this.models = openModelAccess(trial, host, { name: 'user', scripted: () => this.scripted() });
  }

  /** The user's reply to the agent's answer, or undefined when they are done. */
  async replyTo(answer: string): Promise<string | undefined> {
    const { redactor, mock, signal } = this.trial;
    const model = this.player.model(this.settings, { mock });
    if ('message' in model) throw new Error(model.message);
    this.messages.push({ from: 'agent', text: answer });
    const { persona, goal } = this.settings;
    const turn = redactor.data({ persona, goal, messages: this.messages });
    const text = await this.player.reply(turn, { model, connection: await this.models.access.connect(model), signal });
    if (text !== undefined) this.messages.push({ from: 'user', text });
    return text;
  }

  private scripted(): MockStep {
    const step = this.trial.task.mock_user?.[this.messages.length / 2 - 1];
    if (typeof step !== 'object') return { say: this.player.scriptedReply(step) };
    return 'error' in step ? step : { ...step, say: this.player.scriptedReply(step.say) };
  }
}
