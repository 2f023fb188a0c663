import type { Tokens } from '@bench/core/spi';
import { z } from '@bench/core/spi';
import type { Reply } from '../script/player.js';
import type { Wire } from './wire.js';

const PATH = /^\/v1beta\/models\/(.+):(generateContent|streamGenerateContent)$/;

/** Marks a message in the user's role that Antigravity wrote itself. */
const WAKE_UP = '<SYSTEM_MESSAGE>';

const partsSchema = z.array(
  z.object({
    text: z.string().optional(),
    functionCall: z.unknown().optional(),
    functionResponse: z.object({ response: z.record(z.string(), z.unknown()).default({}) }).optional(),
  }),
);

const requestSchema = z.object({
  contents: z.array(z.object({ role: z.string().default('user'), parts: partsSchema })),
  systemInstruction: z.object({ parts: partsSchema }).optional(),
  tools: z.array(z.object({ functionDeclarations: z.array(z.object({ name: z.string() })).default([]) })).default([]),
  generationConfig: z
    .object({ thinkingConfig: z.object({ thinkingLevel: z.string().optional() }).optional() })
    .optional(),
});

const FINISH_REASONS = { output_cap: 'MAX_TOKENS', refusal: 'SAFETY' };

const ERROR_STATUSES: Record<number, string> = {
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

const textsOf = (parts: z.output<typeof partsSchema>): string[] => parts.flatMap(({ text }) => text ?? []);

/**
 * Counts the replies with a function call, and those that the user has answered. Tool results may have the model's role
 * too, and an agent that a background subagent wakes after its final message should get that message again.
 */
function countReplies(contents: z.output<typeof requestSchema>['contents']): number {
  const isFromUser = (index: number): boolean =>
    contents[index]?.role === 'user' && textsOf(contents[index].parts).some((text) => !text.includes(WAKE_UP));
  return contents.filter(
    ({ role, parts }, index) =>
      parts.some((part) => part.functionCall) ||
      (role === 'model' && textsOf(parts).length > 0 && isFromUser(index + 1)),
  ).length;
}

/** Here the prompt count includes the cache, there is no count of cache writes, and thinking stands apart. */
function usage(tokens: Tokens) {
  const prompt = tokens.input + tokens.cache_read + tokens.cache_write;
  return {
    promptTokenCount: prompt,
    cachedContentTokenCount: tokens.cache_read,
    candidatesTokenCount: tokens.output,
    thoughtsTokenCount: tokens.reasoning,
    totalTokenCount: prompt + tokens.output + tokens.reasoning,
  };
}

function responseOf(reply: Reply, model: string) {
  const part =
    'text' in reply
      ? { text: reply.text }
      : { functionCall: { id: `call_${reply.id}`, name: reply.call.name, args: reply.call.input } };
  return {
    candidates: [
      {
        index: 0,
        content: { role: 'model', parts: [part] },
        finishReason: reply.stop ? FINISH_REASONS[reply.stop] : 'STOP',
      },
    ],
    usageMetadata: usage(reply.tokens),
    modelVersion: model,
    responseId: reply.id,
  };
}

/** Google's Gemini API. */
export const gemini: Wire = {
  basePath: '',
  matches: (path) => PATH.test(path),
  parse(body, url) {
    const { contents, systemInstruction, tools, generationConfig } = requestSchema.parse(body);
    const [, model = '', method] = PATH.exec(decodeURIComponent(url.pathname)) ?? [];
    const results = contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []));
    return {
      conversation: {
        system: textsOf(systemInstruction?.parts ?? []).join('\n'),
        userTexts: contents.flatMap(({ role, parts }) => (role === 'user' ? textsOf(parts) : [])),
        tools: tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name)),
        toolResults: results.map(({ response }) =>
          typeof response.output === 'string' ? response.output : JSON.stringify(response),
        ),
        replyCount: countReplies(contents),
        model,
        effort: generationConfig?.thinkingConfig?.thinkingLevel,
      },
      answer(reply) {
        const json = responseOf(reply, model);
        return method === 'generateContent' ? { json } : { events: [{ data: JSON.stringify(json) }] };
      },
    };
  },
  error({ status, message }) {
    const name = ERROR_STATUSES[status] ?? (status < 500 ? 'INVALID_ARGUMENT' : 'INTERNAL');
    return { error: { code: status, message, status: name } };
  },
};
