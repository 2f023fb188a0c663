import { at, countAt, listAt, textAt, textsIn } from './fields.js';
import { dropTools, fragmentsAt, isWebAddress, type ModelFailure, turnsOf, type Usage, type Wire } from './wire.js';

const FAILURES: [RegExp, ModelFailure][] = [
  [/^MAX_TOKENS$/, 'output_cap'],
  [/SAFETY|RECITATION|PROHIBITED_CONTENT|BLOCKLIST|SPII/, 'refusal'],
  [/MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL/, 'malformed_call'],
];
const HOSTED_TOOL = /^(google_?search|url_?context|enterprise_?web_?search|google_?maps|mcp_?servers)/i;

const partsOf = (contents: readonly unknown[]): unknown[] => contents.flatMap((content) => listAt(content, 'parts'));

/** Antigravity gives tool results the model's role. */
function isFromModel(content: unknown): boolean {
  return at(content, 'role') === 'model' && !partsOf([content]).some((part) => at(part, 'functionResponse'));
}

/** The prompt's count includes the cache. Thinking, and what hosted tools add to the prompt, stand apart. */
function usageOf(usage: unknown, web_searches: number): Usage {
  const count = (name: string): number => countAt(usage, `${name}TokenCount`) ?? 0;
  return {
    input: Math.max(0, count('prompt') - count('cachedContent')) + count('toolUsePrompt'),
    cache_read: count('cachedContent'),
    cache_write: 0,
    output: count('candidates'),
    reasoning: count('thoughts'),
    cache_write_1h: 0,
    web_searches,
  };
}

export const gemini: Wire = {
  name: 'gemini',
  calls: /^(\/publishers\/google)?\/models\/[\w.@/-]+:(generateContent|streamGenerateContent)$/,
  counts: /^\/models\/[\w.@/-]+:countTokens$/,

  readPrompt(body, path) {
    const { before, replies, since } = turnsOf(listAt(body, 'contents'), isFromModel);
    return {
      model: /\/models\/(.+):/.exec(path)?.[1] ?? '',
      opening: textsIn(partsOf(before)).join('\n'),
      replies,
      toolResults: partsOf(since).flatMap((part) => {
        const response = at(part, 'functionResponse', 'response');
        return response ? (textAt(response, 'output') ?? JSON.stringify(response)) : [];
      }),
    };
  },

  withholdHostedTools: (body) =>
    dropTools(body, (tool) => Object.keys(tool ?? {}).some((key) => HOSTED_TOOL.test(key))),

  linksToFile: (body) =>
    partsOf(listAt(body, 'contents')).some(
      (part) => isWebAddress(at(part, 'fileData', 'fileUri')) || isWebAddress(at(part, 'file_data', 'file_uri')),
    ),

  readReply(reply, event) {
    if (at(event, 'error')) reply.error = event;
    reply.id ??= textAt(event, 'responseId');
    reply.model ??= textAt(event, 'modelVersion');
    const candidate = at(event, 'candidates', 0);
    const searches = listAt(candidate, 'groundingMetadata', 'webSearchQueries').length;
    const usage = at(event, 'usageMetadata');
    if (countAt(usage, 'promptTokenCount') !== undefined) {
      reply.usage = usageOf(usage, Math.max(searches, reply.usage?.web_searches ?? 0));
    }
    const stop = textAt(candidate, 'finishReason');
    const isBlocked = Boolean(at(event, 'promptFeedback', 'blockReason'));
    if (!stop && !isBlocked) return;
    reply.isFinished = true;
    reply.failure = isBlocked ? 'refusal' : FAILURES.find(([pattern]) => pattern.test(stop ?? ''))?.[1];
  },

  fragments: (event) =>
    listAt(event, 'candidates', 0, 'content', 'parts').flatMap((part) =>
      fragmentsAt(part, ['text'], at(part, 'thought') ? 'thought' : 'answer'),
    ),
};
