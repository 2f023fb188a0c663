import { z } from 'zod';
import type { AgentEvent, Decoder } from '../../spec/spi/events.js';
import { checkAgainst } from '../../system/data/faults.js';
import { keyOf } from '../../system/data/key-path.js';
import { MAX_TOOL_NAME_LENGTH } from '../../system/text/bounds.js';

const text = z.string().optional();
const count = z.number();
const subagent = text;
const fault = { source: z.enum(['provider', 'environment', 'harness']), message: z.string(), status: count.optional() };
const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const eventSchema: z.ZodType<AgentEvent> = z.discriminatedUnion('type', [
  event('session', { model: text, version: text }),
  event('begun', {}),
  event('request', {}),
  event('step', { subagent }),
  event('text', { text: z.string(), subagent }),
  event('reasoning', { text: z.string(), subagent }),
  event('tool_start', {
    id: z.string(),
    name: z.string().transform((name) => Buffer.from(name).toString('utf8', 0, MAX_TOOL_NAME_LENGTH)),
    input: z
      .unknown()
      .optional()
      .transform((input) => input ?? null),
    target: z
      .object({ paths: z.array(z.string()).optional(), glob: text, command: text, cwd: text, skill: text })
      .optional(),
    subagent,
  }),
  event('tool_end', {
    id: z.string(),
    status: z.enum(['completed', 'error', 'refused']),
    output: z.string(),
    exitCode: z
      .int()
      .nullish()
      .transform((code) => code ?? undefined),
    title: text,
    metadata: z.record(z.string(), z.unknown()).optional(),
  }),
  event('usage', {
    tokens: z
      .object({ input: count, cache_read: count, cache_write: count, output: count, reasoning: count })
      .nullable(),
    costUsd: count.nullish().transform((usd) => usd ?? undefined),
    model: text,
    cumulative: z.boolean().optional(),
    subagent,
  }),
  event('retry', fault),
  event('model_failure', { reason: z.enum(['output_cap', 'refusal', 'context_overflow', 'malformed_call']) }),
  event('fault', fault),
  event('send', { stdin: z.string() }),
  event('end', {}),
  event('unknown', {}),
]);

const HELD_LENGTH = 2 ** 18;
const UNKNOWN: AgentEvent[] = [{ type: 'unknown' }];
/** These may come between the fragments of one message. */
const BESIDE_TEXT = ['session', 'begun', 'usage', 'send', 'unknown'];

type Said = Extract<AgentEvent, { type: 'text' | 'reasoning' }>;

/** A harness's decoder, with its events checked and its fragments of text joined. */
export class CheckedDecoder {
  /** A message is held until it is whole, since a secret that is split over fragments would not be redacted. */
  private unfinished: Said | undefined;

  constructor(
    private readonly decoder: Decoder,
    /** Names the harness and its plugin. */
    private readonly owner: string,
  ) {}

  /** `line` is undefined for one that is too large to be read. */
  line(line: string | undefined): AgentEvent[] {
    let events: unknown;
    try {
      events = line === undefined ? UNKNOWN : this.decoder.line(line);
    } catch {
      events = UNKNOWN;
    }
    return this.checked(events).flatMap((each) => this.joined(each));
  }

  end(): AgentEvent[] {
    return [...this.checked(this.decoder.end?.() ?? []).flatMap((each) => this.joined(each)), ...this.finish()];
  }

  private checked(events: unknown): AgentEvent[] {
    const invalid = (what: string): AgentEvent[] => [
      { type: 'fault', source: 'environment', message: `the decoder of ${this.owner} gave ${what}` },
      { type: 'end' },
    ];
    if (!Array.isArray(events)) return invalid('no list of events');
    return events.flatMap((given) => {
      const { value, faults } = checkAgainst(eventSchema, given);
      const why = faults.map(({ path, message, rule = message }) => `${keyOf(path)} ${rule}`.trim()).join('; ');
      return (
        value ??
        invalid(`an event that is not valid${typeof given?.type === 'string' ? ` (${given.type})` : ''}: ${why}`)
      );
    });
  }

  private joined(next: AgentEvent): AgentEvent[] {
    if (this.decoder.wholeMessages || BESIDE_TEXT.includes(next.type)) return [next];
    if (next.type !== 'text' && next.type !== 'reasoning') return [...this.finish(), next];
    const held = this.unfinished;
    const goesOn = held?.type === next.type && held.subagent === next.subagent;
    // Memory is bounded, so a very long message is divided: at white space, if any comes in time.
    const room = /^\s/.test(next.text) ? HELD_LENGTH : 2 * HELD_LENGTH;
    if (goesOn && held.text.length + next.text.length <= room) {
      held.text += next.text;
      return [];
    }
    const finished = this.finish();
    if (next.text.length > HELD_LENGTH) return [...finished, next];
    this.unfinished = next;
    return finished;
  }

  private finish(): AgentEvent[] {
    const held = this.unfinished;
    this.unfinished = undefined;
    return held ? [held] : [];
  }
}
