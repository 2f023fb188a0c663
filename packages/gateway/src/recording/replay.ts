import { type ModelRequest, type ModelResponse, RefusedRequest, type Source } from '../model/source.js';
import type { Prompt } from '../wires/wire.js';
import type { RecordedCall } from './reader.js';
import { steady } from './steady.js';

/** A prompt or a tool result that differs from the recorded one. */
export interface Drift {
  /** The model call that carried it, from 1. */
  call: number;
  recorded: string;
  replayed: string;
}

interface ReplayOptions {
  /** Applied to what the agent sends, since the recording was redacted. */
  redact(text: string): string;
  /** Applied to each reply, to put back what was redacted. */
  restore(text: string): string;
  onMissing(message: string): void;
}

/** Serves a recording's replies to a real harness, each conversation's in their order. */
export class Replay implements Source {
  readonly drift: Drift[] = [];
  private readonly unused: RecordedCall[];
  /** The recorded conversation for each that the agent has begun. */
  private readonly matched = new Map<number, number>();
  private served = 0;

  constructor(
    private readonly calls: readonly RecordedCall[],
    private readonly options: ReplayOptions,
  ) {
    this.unused = calls.filter(({ isAnswered }) => isAnswered);
  }

  /** How many of the recorded replies the agent has not asked for. */
  get repliesLeft(): number {
    return this.unused.length;
  }

  async send(request: ModelRequest): Promise<ModelResponse> {
    if (request.route.kind !== 'call') throw new RefusedRequest('A replay serves only the replies of the model.', 404);
    const conversation = this.matched.get(request.conversation) ?? this.match(request);
    const isDue = (call: RecordedCall): boolean =>
      call.conversation === conversation && call.prompt.replies === request.prompt.replies;
    const answered = this.unused.find(isDue);
    // A failure is played only where the provider never recovered, and then as often as the harness asks.
    const last = this.calls.findLast(isDue);
    const call = answered ?? (last?.isAnswered ? undefined : last);
    if (!call?.response) {
      const message = `the recording has no reply to model call ${this.served + 1}, which asks ${request.prompt.model}`;
      this.options.onMissing(message);
      throw new RefusedRequest(message);
    }
    if (answered) {
      this.unused.splice(this.unused.indexOf(answered), 1);
      this.compare(++this.served, answered, request);
    }
    return { ...call.response, body: [Buffer.from(this.options.restore(call.response.body))] };
  }

  /** The same replies, for a caller whose requests must be the recorded ones. */
  withoutDrift(refusal: string): Source {
    return {
      send: async (request) => {
        const response = await this.send(request);
        if (this.drift.length > 0) throw new RefusedRequest(refusal);
        return response;
      },
    };
  }

  /** Of the recorded conversations with this model that are still free, the one whose opening is most alike. */
  private match({ prompt, conversation }: ModelRequest): number | undefined {
    const linesOf = (text: string): Set<string> => new Set(steady(text).split('\n'));
    const lines = linesOf(this.options.redact(prompt.opening));
    const seen = new Set(this.matched.values());
    let best: { conversation: number; likeness: number } | undefined;
    for (const call of this.calls) {
      if (seen.has(call.conversation)) continue;
      seen.add(call.conversation);
      const recorded = linesOf(call.prompt.opening);
      const likeness = [...recorded].filter((line) => lines.has(line)).length / Math.max(recorded.size, lines.size);
      if (call.prompt.model === prompt.model && likeness > (best?.likeness ?? -1)) best = { ...call, likeness };
    }
    if (best) this.matched.set(conversation, best.conversation);
    return best?.conversation;
  }

  private compare(call: number, { prompt }: RecordedCall, request: ModelRequest): void {
    const sentIn = ({ replies, continues, opening, toolResults }: Prompt): string[] =>
      replies === 0 && !continues ? [opening] : toolResults;
    const [before, now] = [sentIn(prompt), sentIn(request.prompt).map(this.options.redact)];
    for (let index = 0; index < Math.max(before.length, now.length); index++) {
      const [recorded = '', replayed = ''] = [before[index], now[index]];
      if (steady(recorded) !== steady(replayed)) this.drift.push({ call, ...fromFirstDifference(recorded, replayed) });
    }
  }
}

/** Leaves out the lines with which both begin, so that the start of each shows how they differ. */
function fromFirstDifference(recorded: string, replayed: string): Omit<Drift, 'call'> {
  const [before, after] = [recorded.split('\n'), replayed.split('\n')];
  const differs = before.findIndex(
    (line, index) => after[index] === undefined || steady(line) !== steady(after[index]),
  );
  const first = differs < 0 ? before.length : differs;
  return { recorded: before.slice(first).join('\n'), replayed: after.slice(first).join('\n') };
}
