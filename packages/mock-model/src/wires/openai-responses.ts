import type { NativeCall, Tokens } from '@bench/core/spi';
import { z } from '@bench/core/spi';
import type { Reply } from '../script/player.js';
import { openaiChat } from './openai-chat.js';
import type { Wire, WireBody } from './wire.js';

/** A message between agents travels as `encrypted_content`, which here is the text that the script wrote. */
const part = z.object({ text: z.string().optional(), encrypted_content: z.string().optional() });
const texts = z
  .union([z.string(), z.array(part)])
  .nullish()
  .transform((content) =>
    typeof content === 'string' ? [content] : (content ?? []).flatMap((p) => p.text ?? p.encrypted_content ?? []),
  );

const tool = z.object({ type: z.string(), name: z.string().optional() });
const toolNames = z
  .array(tool.extend({ tools: z.array(tool).optional() }))
  .nullish()
  .transform((tools) => (tools ?? []).flatMap((entry) => entry.tools ?? entry).map(({ name, type }) => name ?? type));

const itemSchema = z.object({
  type: z.string().default('message'),
  role: z.string().optional(),
  content: texts,
  output: texts,
  tools: toolNames,
});

type Item = z.output<typeof itemSchema>;

const requestSchema = z.object({
  model: z.string(),
  instructions: texts,
  input: z.preprocess(
    (input) => (typeof input === 'string' ? [{ role: 'user', content: input }] : input),
    z.array(itemSchema),
  ),
  tools: toolNames,
  reasoning: z.object({ effort: z.string().nullish() }).nullish(),
  stream: z.boolean().nullish(),
});

const INCOMPLETE_REASONS = { output_cap: 'max_output_tokens', refusal: 'content_filter' };

function isFromModel(item: Item | undefined): boolean {
  return item !== undefined && (item.role === 'assistant' || item.type === 'reasoning' || item.type.endsWith('_call'));
}

/** Here the input count includes the cache, and the output count includes reasoning. */
function usage(tokens: Tokens) {
  const input = tokens.input + tokens.cache_read + tokens.cache_write;
  const output = tokens.output + tokens.reasoning;
  return {
    input_tokens: input,
    output_tokens: output,
    total_tokens: input + output,
    input_tokens_details: { cached_tokens: tokens.cache_read, cache_write_tokens: tokens.cache_write },
    output_tokens_details: { reasoning_tokens: tokens.reasoning },
  };
}

/** `namespace.name` calls a tool in a namespace. Text as the input calls a custom tool, which takes no JSON. */
function callItems({ name: fullName, input, next }: NativeCall, id: string): object[] {
  const [name, namespace] = fullName.split('.').reverse();
  const call = { call_id: `call_${id}`, name, namespace, status: 'completed' };
  const item =
    typeof input === 'string'
      ? { type: 'custom_tool_call', id: `ctc_${id}`, ...call, input }
      : { type: 'function_call', id: `fc_${id}`, ...call, arguments: JSON.stringify(input) };
  return [item, ...(next ? callItems(next, `${id}_next`) : [])];
}

function outputOf(reply: Reply): object[] {
  if ('call' in reply) return callItems(reply.call, reply.id);
  const content = [{ type: 'output_text', text: reply.text, annotations: [] }];
  return [{ type: 'message', id: `msg_${reply.id}`, role: 'assistant', status: 'completed', content }];
}

function answer(reply: Reply, model: string, stream: boolean): WireBody {
  const head = { id: `resp_${reply.id}`, object: 'response', created_at: Math.floor(Date.now() / 1000), model };
  const output = outputOf(reply);
  const status = reply.stop ? 'incomplete' : 'completed';
  const incomplete_details = reply.stop && { reason: INCOMPLETE_REASONS[reply.stop] };
  const response = { ...head, status, incomplete_details, output, usage: usage(reply.tokens) };
  if (!stream) return { json: response };
  const events = [
    { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
    ...output.map((item, output_index) => ({ type: 'response.output_item.done', output_index, item })),
    { type: `response.${status}`, response },
  ];
  return {
    events: events.map((event, sequence_number) => ({
      event: event.type,
      data: JSON.stringify({ ...event, sequence_number }),
    })),
  };
}

/** OpenAI's Responses API, with the whole conversation in each request. Items are streamed whole, without deltas. */
export const openaiResponses: Wire = {
  basePath: '/v1',
  matches: (path) => path === '/v1/responses',
  parse(body) {
    const { input, ...request } = requestSchema.parse(body);
    const textsOf = (wanted: (item: Item) => boolean) => input.filter(wanted).flatMap(({ content }) => content);
    const system = textsOf(({ role }) => role === 'system' || role === 'developer');
    return {
      conversation: {
        system: [...request.instructions, ...system].join('\n'),
        userTexts: textsOf(({ role, type }) => role === 'user' || type === 'agent_message'),
        tools: [...request.tools, ...input.flatMap(({ tools }) => tools)],
        toolResults: input.filter(({ type }) => type.endsWith('_call_output')).map(({ output }) => output.join('\n')),
        // One reply may be several items in a row.
        replyCount: input.filter((item, index) => isFromModel(item) && !isFromModel(input[index - 1])).length,
        model: request.model,
        effort: request.reasoning?.effort ?? undefined,
      },
      answer: (reply) => answer(reply, request.model, request.stream ?? false),
    };
  },
  error: openaiChat.error,
};
