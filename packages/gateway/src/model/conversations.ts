import { createHash } from 'node:crypto';
import type { Prompt } from '../wires/wire.js';

/** Tells apart the conversations of one agent: its own, each subagent's, and side calls such as a summary. */
export class Conversations {
  private readonly byOpening = new Map<string, number>();
  private readonly byReply = new Map<string, number>();

  /** The conversation's number, from 1. */
  of({ opening, continues }: Prompt): number {
    const continued = continues === undefined ? undefined : this.byReply.get(continues);
    if (continued) return continued;
    const key = createHash('sha256').update(opening).digest('hex');
    const number = this.byOpening.get(key) ?? this.byOpening.size + 1;
    this.byOpening.set(key, number);
    return number;
  }

  answered(conversation: number, replyId: string | undefined): void {
    if (replyId) this.byReply.set(replyId, conversation);
  }
}
