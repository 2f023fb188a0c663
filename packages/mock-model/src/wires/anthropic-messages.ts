import type { Tokens } from '@bench/core/spi';
import { z } from '@bench/core/spi';
import type { Reply } from '../script/player.js';
import type { Wire, WireBody } from './wire.js';

const textBlock = z.object({ type: z.string(), text: z.string().optional() });

/** Wherever the API takes blocks, a string stands for one block of text. */
const blocksOf = <Block extends z.ZodType>(block: Block) =>
  z.preprocess((value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value), z.array(block));

const requestSchema = z.object({
  model: z.string(),
  system: blocksOf(textBlock).nullish(),
  messages: z.array(
    z.object({ role: z.string(), content: blocksOf(textBlock.extend({ content: blocksOf(textBlock).nullish() })) }),
  ),
  tools: z.array(z.object({ name: z.string() })).nullish(),
  output_config: z.object({ effort: z.string().nullish() }).nullish(),
  stream: z.boolean().nullish(),
});

const STOP_REASONS = { output_cap: 'max_tokens', refusal: 'refusal' };

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const textsOf = (blocks: z.output<typeof textBlock>[] | null | undefined) =>
  (blocks ?? []).flatMap(({ text }) => text ?? []);

/** Here the input count leaves out the cache, and the output count includes reasoning. */
function usageOf(tokens: Tokens) {
  return {
    input_tokens: tokens.input,
    cache_read_input_tokens: tokens.cache_read,
    cache_creation_input_tokens: tokens.cache_write,
    output_tokens: tokens.output + tokens.reasoning,
    output_tokens_details: { thinking_tokens: tokens.reasoning },
  };
}

/** The reply's one block: whole, and as the start and the delta of a stream. */
function blockOf(reply: Reply) {
  if ('text' in reply) {
    const whole = { type: 'text', text: reply.text };
    return { whole, start: { ...whole, text: '' }, delta: { type: 'text_delta', text: reply.text } };
  }
  const whole = { type: 'tool_use', id: `toolu_${reply.id}`, name: reply.call.name, input: reply.call.input };
  const delta = { type: 'input_json_delta', partial_json: JSON.stringify(reply.call.input) };
  return { whole, start: { ...whole, input: {} }, delta };
}

function answer(reply: Reply, model: string, stream: boolean): WireBody {
  const head = { id: `msg_${reply.id}`, type: 'message', role: 'assistant', model };
  const stop = {
    stop_reason: reply.stop ? STOP_REASONS[reply.stop] : 'text' in reply ? 'end_turn' : 'tool_use',
    stop_sequence: null,
  };
  const { whole, start, delta } = blockOf(reply);
  const usage = usageOf(reply.tokens);
  if (!stream) return { json: { ...head, content: [whole], ...stop, usage } };

  // As on the real API, the output count at the start is a placeholder.
  const opening = usageOf({ ...reply.tokens, output: 1, reasoning: 0 });
  const events = [
    {
      type: 'message_start',
      message: { ...head, content: [], stop_reason: null, stop_sequence: null, usage: opening },
    },
    { type: 'content_block_start', index: 0, content_block: start },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: stop, usage },
    { type: 'message_stop' },
  ];
  return { events: events.map((event) => ({ event: event.type, data: JSON.stringify(event) })) };
}

/** Anthropic's Messages API. */
export const anthropicMessages: Wire = {
  basePath: '',
  matches: (path) => path === '/v1/messages',
  parse(body) {
    const request = requestSchema.parse(body);
    const from = (wanted: string) =>
      request.messages.filter(({ role }) => role === wanted).map(({ content }) => content);
    const user = from('user').flat();
    return {
      conversation: {
        system: [request.system, ...from('system')].flatMap(textsOf).join('\n'),
        userTexts: textsOf(user),
        tools: (request.tools ?? []).map(({ name }) => name),
        toolResults: user
          .filter(({ type }) => type === 'tool_result')
          .map(({ content }) => textsOf(content).join('\n')),
        replyCount: from('assistant').length,
        model: request.model,
        effort: request.output_config?.effort ?? undefined,
      },
      answer: (reply) => answer(reply, request.model, request.stream ?? false),
    };
  },
  error: ({ status, message }) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error'), message },
  }),
};
