// Sorts a trial's events into a conversation. It also runs in a browser, where events arrive as they happen.
import type { RecordedEvent } from '../../spec/stored/events.js';

type Without<Event, Key extends string> = Event extends unknown ? Omit<Event, Key> : never;

/** An event without the texts, which its place does not depend on. */
export type BareEvent = Without<RecordedEvent, 'text' | 'input' | 'target' | `output${string}`>;

export type CallUsage = Pick<Extract<RecordedEvent, { type: 'usage' }>, 'tokens' | 'cost_usd' | 'model' | 'call'>;

/** A model call with what came of it, or a message from the user. */
export interface Turn<Event> {
  /** `output`: the harness tied it to no model call. */
  kind: 'model_call' | 'output' | 'user';
  at_ms: number;
  afterLimit: boolean;
  /** The step's number, for a model call. */
  ordinal?: number;
  /** Messages and tool calls in the order in which they began, and what else happened before the next turn. */
  events: Event[];
  usage?: CallUsage;
  /** Rises with each change. */
  revision: number;
}

/** A report of one model call's usage that still lacks the other side's. */
interface Untied<Event> {
  event: Event;
  usage: CallUsage;
  turn: Turn<Event>;
}

export class Turns<Event extends BareEvent> {
  /** Holds what happened before the first turn. */
  readonly opening: Turn<Event> = { kind: 'output', at_ms: 0, afterLimit: false, events: [], revision: 0 };
  readonly main: Turn<Event>[] = [];
  readonly subagents = new Map<string, Turn<Event>[]>();
  /** The harness replaced its running counts with totals, or said that they fall short. */
  isRevised = false;
  /** By ordinal, where each tool call that has not ended stands. */
  private readonly open = new Map<number, { start: Event; turn: Turn<Event> }>();
  /** By the size of the prompt, oldest first. */
  private readonly untied = new Map<number, Untied<Event>[]>();

  add(event: Event): void {
    const last = this.turnsOf(event).at(-1);
    const current = last?.kind === 'user' ? undefined : last;
    // A model call that began after a limit has no step of its own among the events.
    const ongoing = (): Turn<Event> =>
      current?.afterLimit === Boolean(event.after_limit) ? current : this.begin('output', event);
    switch (event.type) {
      case 'session':
        break;
      case 'step':
        this.begin('model_call', event).ordinal = event.ordinal;
        break;
      case 'user':
        append(this.begin('user', event), event);
        break;
      case 'text':
      case 'reasoning':
        append(ongoing(), event);
        break;
      case 'tool_start':
        this.open.set(event.ordinal, { start: event, turn: append(current ?? ongoing(), event) });
        break;
      case 'tool_call':
        this.endCall(event, event.ordinal);
        break;
      case 'usage':
      case 'reported_usage':
        this.isRevised ||= Boolean(event.cumulative) || !event.tokens;
        if (event.type === 'usage' && event.source === 'gateway')
          this.tie({ event, usage: event, turn: append(this.latest(), event) });
        else if (current && !current.usage && !event.cumulative) {
          // Behind the gateway, only its own price counts.
          current.usage = event.type === 'usage' ? event : { ...event, cost_usd: null };
          current.revision++;
          if (event.type === 'reported_usage') this.tie({ event, usage: event, turn: current });
        }
        break;
      default:
        append([...this.open.values()].at(-1)?.turn ?? this.latest(), event);
    }
  }

  private turnsOf({ subagent }: Event): Turn<Event>[] {
    return subagent === undefined ? this.main : (this.subagents.get(subagent) ?? []);
  }

  private latest(): Turn<Event> {
    return this.main.at(-1) ?? this.opening;
  }

  private begin(kind: Turn<Event>['kind'], first: Event): Turn<Event> {
    const turn = { kind, at_ms: first.at_ms, afterLimit: Boolean(first.after_limit), events: [], revision: 0 };
    const turns = this.turnsOf(first);
    turns.push(turn);
    if (first.subagent !== undefined) this.subagents.set(first.subagent, turns);
    return turn;
  }

  private endCall(call: Event, ordinal: number): void {
    const open = this.open.get(ordinal);
    this.open.delete(ordinal);
    if (open) {
      open.turn.events[open.turn.events.lastIndexOf(open.start)] = call;
      open.turn.revision++;
      return;
    }
    // Release 1 recorded no start. A call's `at_ms` gives its turn.
    const turn = this.turnsOf(call).findLast(({ kind, at_ms }) => kind !== 'user' && at_ms <= call.at_ms);
    append(turn ?? this.begin('output', call), call);
  }

  /**
   * The gateway prices each call, and only the harness tells which step it was. The size of the prompt ties the two. A
   * call that is tied to no step stays among the events.
   */
  private tie(own: Untied<Event>): void {
    const { event, usage } = own;
    if (!usage.tokens) return;
    const size = usage.tokens.input + usage.tokens.cache_read + usage.tokens.cache_write;
    const waiting = this.untied.get(size) ?? [];
    this.untied.set(size, waiting);
    // Subagents that start together may send prompts of one size, and then the size of the answer tells them apart.
    const alike = waiting.findIndex((one) => one.usage.tokens?.total === usage.tokens?.total);
    const [other] = waiting[0]?.event.type === event.type ? [] : waiting.splice(Math.max(alike, 0), 1);
    if (!other) {
      waiting.push(own);
      return;
    }
    const [metered, reported] = event.type === 'usage' ? [own, other] : [other, own];
    const { tokens, cost_usd, call } = metered.usage;
    reported.turn.usage = { model: reported.usage.model, tokens, cost_usd, call };
    metered.turn.events.splice(metered.turn.events.lastIndexOf(metered.event), 1);
    metered.turn.revision++;
    reported.turn.revision++;
  }
}

function append<Event>(turn: Turn<Event>, event: Event): Turn<Event> {
  turn.events.push(event);
  turn.revision++;
  return turn;
}
