import type { RecordedEvent, ToolCallRecord } from '@bench/core/records';

/** One model call, with its text, tool calls and usage. */
export interface Turn {
  at_ms: number;
  /** False for output that the harness tied to no model call. */
  isModelCall: boolean;
  afterLimit: boolean;
  /** A message from the user, in place of all the rest. */
  user?: string;
  texts: string[];
  thoughts: string[];
  calls: ToolCallRecord[];
  usage?: Extract<RecordedEvent, { type: 'usage' | 'reported_usage' }>;
}

export interface Conversation {
  main: Turn[];
  subagents: Map<string, Turn[]>;
  faults: Extract<RecordedEvent, { type: 'fault' | 'retry' }>[];
  /** The harness replaced its running counts with totals, or said that they fall short. */
  revised: boolean;
}

export async function conversationOf(events: AsyncIterable<RecordedEvent>): Promise<Conversation> {
  const conversation: Conversation = { main: [], subagents: new Map(), faults: [], revised: false };
  const costs = new Map<string, number | null>();
  for await (const event of events) {
    const { subagent, at_ms } = event;
    const turns = subagent === undefined ? conversation.main : (conversation.subagents.get(subagent) ?? []);
    const begin = (): Turn => {
      const afterLimit = Boolean(event.after_limit);
      const turn = { at_ms, isModelCall: event.type === 'step', afterLimit, texts: [], thoughts: [], calls: [] };
      turns.push(turn);
      if (subagent !== undefined) conversation.subagents.set(subagent, turns);
      return turn;
    };
    const last = turns.at(-1)?.user === undefined ? turns.at(-1) : undefined;
    switch (event.type) {
      case 'step':
        begin();
        break;
      case 'user':
        begin().user = event.text;
        break;
      case 'text':
      case 'reasoning': {
        // A model call that began after a limit has no step of its own among the events.
        const turn = last?.afterLimit === Boolean(event.after_limit) ? last : begin();
        turn[event.type === 'text' ? 'texts' : 'thoughts'].push(event.text);
        break;
      }
      case 'tool_call':
        // A call is recorded when it ends, possibly turns later. Its `at_ms` is its start, which gives its turn.
        (turns.findLast((turn) => turn.user === undefined && turn.at_ms <= at_ms) ?? begin()).calls.push(event);
        break;
      case 'usage':
      case 'reported_usage':
        if (event.cumulative || !event.tokens) conversation.revised = true;
        if (event.type === 'usage' && event.source) costs.set(tokensKey(event), event.cost_usd);
        else if (last && !event.cumulative) last.usage ??= event;
        break;
      case 'fault':
      case 'retry':
        conversation.faults.push(event);
    }
  }
  // The gateway prices each call, and only the harness tells which step it was. Their tokens tie the two.
  for (const turn of [conversation.main, ...conversation.subagents.values()].flat()) {
    if (turn.usage?.type === 'reported_usage')
      turn.usage = { ...turn.usage, cost_usd: costs.get(tokensKey(turn.usage)) ?? null };
  }
  return conversation;
}

function tokensKey({ tokens }: NonNullable<Turn['usage']>): string {
  return [tokens?.input, tokens?.cache_read, tokens?.cache_write, tokens?.total].join();
}

/** The call that started each subagent, where the events leave no doubt. */
export function startersOf({ main, subagents }: Conversation): Map<string, ToolCallRecord> {
  const delegating = main.flatMap(({ calls }) => calls.filter(({ name }) => name === 'Agent'));
  // A harness may have further tools that wait for a subagent or write to it. The one that starts it is used first.
  const [earliest] = delegating.toSorted((one, other) => one.ordinal - other.ordinal);
  const free = new Set(delegating.filter(({ native_name }) => native_name === earliest?.native_name));
  const starters = new Map<string, ToolCallRecord>();
  const claim = (id: string, fits: (call: ToolCallRecord) => boolean): void => {
    const [call, other] = [...free].filter(fits);
    if (!call || other || starters.has(id)) return;
    starters.set(id, call);
    free.delete(call);
  };
  for (const id of subagents.keys()) claim(id, (call) => call.id === id || Object.values(call.metadata).includes(id));
  for (const [id, [first]] of subagents)
    claim(id, (call) => call.status !== 'refused' && call.at_ms <= (first?.at_ms ?? 0));
  return starters;
}
