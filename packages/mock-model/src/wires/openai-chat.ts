import type { Tokens } from '@bench/core/spi';
import { z } from '@bench/core/spi';
import type { Reply } from '../script/player.js';
import type { Wire, WireBody } from './wire.js';

const texts = z
  .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
  .nullish()
  .transform((content) =>
    typeof content === 'string' ? [content] : (content ?? []).flatMap(({ text }) => text ?? []),
  );

const requestSchema = z.object({
  model: z.string(),
  messages: z.array(z.object({ role: z.string(), content: texts })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })).nullish(),
  reasoning_effort: z.string().nullish(),
  stream: z.boolean().nullish(),
});

const FINISH_REASONS = { output_cap: 'length', refusal: 'content_filter' };

const ERROR_KINDS: Record<number, { type: string; code: string }> = {
  401: { type: 'invalid_request_error', code: 'invalid_api_key' },
  429: { type: 'requests', code: 'rate_limit_exceeded' },
};

/** Here the prompt count includes the cache, and the completion count includes reasoning. */
function usage(tokens: Tokens) {
  const prompt = tokens.input + tokens.cache_read + tokens.cache_write;
  const completion = tokens.output + tokens.reasoning;
  return {
    prompt_tokens: prompt,
    completion_tokens: completion,
    total_tokens: prompt + completion,
    prompt_tokens_details: { cached_tokens: tokens.cache_read, cache_write_tokens: tokens.cache_write },
    completion_tokens_details: { reasoning_tokens: tokens.reasoning },
  };
}

function messageOf(reply: Reply) {
  if ('text' in reply) return { role: 'assistant', content: reply.text };
  const call = { name: reply.call.name, arguments: JSON.stringify(reply.call.input) };
  return {
    role: 'assistant',
    content: null,
    tool_calls: [{ index: 0, id: `call_${reply.id}`, type: 'function', function: call }],
  };
}

function answer(reply: Reply, model: string, stream: boolean): WireBody {
  const head = { id: `chatcmpl-${reply.id}`, created: Math.floor(Date.now() / 1000), model };
  const message = messageOf(reply);
  const finish_reason = reply.stop ? FINISH_REASONS[reply.stop] : 'text' in reply ? 'stop' : 'tool_calls';
  if (!stream) {
    const choices = [{ index: 0, message, finish_reason }];
    return { json: { ...head, object: 'chat.completion', choices, usage: usage(reply.tokens) } };
  }
  const chunks = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage: usage(reply.tokens) },
  ].map((chunk) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }));
  return { events: [...chunks, '[DONE]'].map((data) => ({ data })) };
}

/** OpenAI's chat completions, which most gateways and local model servers speak too. */
export const openaiChat: Wire = {
  basePath: '/v1',
  matches: (path) => path === '/v1/chat/completions',
  parse(body) {
    const request = requestSchema.parse(body);
    const from = (...roles: string[]) =>
      request.messages.filter(({ role }) => roles.includes(role)).map(({ content }) => content);
    return {
      conversation: {
        system: from('system', 'developer').flat().join('\n'),
        userTexts: from('user').flat(),
        tools: (request.tools ?? []).map((tool) => tool.function.name),
        toolResults: from('tool').map((parts) => parts.join('\n')),
        replyCount: from('assistant').length,
        model: request.model,
        effort: request.reasoning_effort ?? undefined,
      },
      answer: (reply) => answer(reply, request.model, request.stream ?? false),
    };
  },
  error({ status, message }) {
    const kind = ERROR_KINDS[status] ?? { type: status < 500 ? 'invalid_request_error' : 'server_error', code: null };
    return { error: { message, param: null, ...kind } };
  },
};
