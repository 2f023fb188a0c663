import { at, listAt, textAt, textsIn } from './fields.js';
import { openaiUsage } from './openai-usage.js';
import { dropKeys, dropTools, fragmentsAt, isWebAddress, type ModelFailure, turnsOf, type Wire } from './wire.js';

const FAILURES = new Map<string, ModelFailure>([
  ['length', 'output_cap'],
  ['content_filter', 'refusal'],
]);

function textsFrom(role: string, messages: readonly unknown[]): string[] {
  return messages.filter((item) => at(item, 'role') === role).map((item) => textsIn(at(item, 'content')).join('\n'));
}

export const openaiChat: Wire = {
  name: 'openai-chat',
  calls: /^(\/deployments\/[\w.-]+)?\/chat\/completions$/,

  readPrompt(body) {
    const { before, replies, since } = turnsOf(listAt(body, 'messages'), (item) => at(item, 'role') === 'assistant');
    return {
      model: textAt(body, 'model') ?? '',
      opening: textsFrom('user', before).join('\n'),
      replies,
      toolResults: textsFrom('tool', since),
    };
  },

  // The keys are those of OpenAI, xAI and OpenRouter.
  withholdHostedTools: (body) =>
    [
      dropTools(body, (tool) => /search|fetch|mcp/.test(textAt(tool, 'type') ?? '')),
      dropKeys(body, ['web_search_options', 'search_parameters', 'plugins']),
    ].includes(true),

  linksToFile: (body) =>
    listAt(body, 'messages')
      .flatMap((message) => listAt(message, 'content'))
      .some((part) => isWebAddress(at(part, 'image_url', 'url')) || isWebAddress(at(part, 'file', 'file_data'))),

  readReply(reply, event) {
    if (event === '[DONE]') reply.isFinished = reply.isOver = true;
    const choice = at(event, 'choices', 0);
    if (at(event, 'error')) reply.error = event;
    if (at(choice, 'error')) reply.error = choice;
    reply.id ??= textAt(event, 'id');
    reply.model ||= textAt(event, 'model');
    // Groq and Moonshot put a stream's usage elsewhere.
    const usage = at(event, 'usage') ?? at(event, 'x_groq', 'usage') ?? at(choice, 'usage');
    reply.usage = openaiUsage(usage, 'prompt_tokens', 'completion_tokens') ?? reply.usage;
    const stop = textAt(choice, 'finish_reason');
    if (!stop) return;
    reply.isFinished = true;
    reply.failure = FAILURES.get(stop);
  },

  fragments(event) {
    const delta = at(event, 'choices', 0, 'delta');
    return [
      ...fragmentsAt(delta, ['content', 'reasoning_content', 'reasoning'], ''),
      ...listAt(delta, 'reasoning_details').flatMap((detail) =>
        fragmentsAt(detail, ['text', 'summary'], `detail ${at(detail, 'index')}`),
      ),
      ...listAt(delta, 'tool_calls').flatMap((call) =>
        fragmentsAt(at(call, 'function'), ['arguments'], `call ${at(call, 'index') ?? at(call, 'id')}`).map(
          (fragment) => ({ ...fragment, opens: Boolean(at(call, 'function', 'name')) }),
        ),
      ),
    ];
  },
};
