import type { RecordedEvent } from '../../spec/stored/events.js';
import { MAX_ANSWER_BYTES } from '../../system/text/bounds.js';
import { Tail } from '../../system/text/tail.js';
/** Finds the final answer: the text of the last step in which the main agent said anything, since the last message to it. */
export class Answer {
  private readonly said = new Tail(MAX_ANSWER_BYTES);
  private isNewStep = true;
  private hasSteps = false;

  get text(): string {
    return this.said.text();
  }

  add(event: RecordedEvent): void {
    if (event.after_limit || event.subagent) return;
    if (event.type === 'user') this.said.clear();
    this.hasSteps ||= event.type === 'step';
    if (['user', this.hasSteps ? 'step' : 'tool_call'].includes(event.type)) this.isNewStep = true;
    if (event.type !== 'text' || !event.text.trim()) return;
    if (this.isNewStep) this.said.clear();
    else this.said.push(Buffer.from('\n'));
    this.said.push(Buffer.from(event.text.slice(-MAX_ANSWER_BYTES)));
    this.isNewStep = false;
  }
}
