import type { UserSettings } from '../schema/conversation.js';
import type { EvaluatorModel, ModelConnection, ModelRefusal } from './model-access.js';

/** All that a simulated user is shown: its own part, and what was said. Secrets are redacted. */
export interface UserTurn {
  persona?: string;
  goal: string;
  /** From the task's prompt to the agent's latest answer. */
  messages: { from: 'user' | 'agent'; text: string }[];
}

/** Has a model play the user, for a task that sets `user`. */
export interface SimulatedUser {
  model(settings: UserSettings, run: { mock: boolean }): EvaluatorModel | ModelRefusal;
  /** The model's reply that says `message`, or that ends the conversation. The scripted model plays it. */
  scriptedReply(message: string | undefined): string;
  /** The user's next message, or undefined when they are done. */
  reply(
    turn: UserTurn,
    call: { model: EvaluatorModel; connection: ModelConnection; signal: AbortSignal },
  ): Promise<string | undefined>;
}
