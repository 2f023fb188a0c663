import { at, countAt, listAt, textAt, textsIn } from './fields.js';
import { dropKeys, dropTools, fragmentsAt, type ModelFailure, turnsOf, type Usage, type Wire } from './wire.js';

const FAILURES = new Map<string, ModelFailure>([
  ['max_tokens', 'output_cap'],
  ['refusal', 'refusal'],
  ['model_context_window_exceeded', 'context_overflow'],
]);

/** A stream reports usage at its start and at its end, and the second report may leave counts out. */
function usageOf(usage: unknown, before: Usage | undefined): Usage {
  const output = countAt(usage, 'output_tokens') ?? (before ? before.output + before.reasoning : 0);
  const reasoning = Math.min(countAt(usage, 'output_tokens_details', 'thinking_tokens') ?? 0, output);
  return {
    input: countAt(usage, 'input_tokens') ?? before?.input ?? 0,
    cache_read: countAt(usage, 'cache_read_input_tokens') ?? before?.cache_read ?? 0,
    cache_write: countAt(usage, 'cache_creation_input_tokens') ?? before?.cache_write ?? 0,
    output: output - reasoning,
    reasoning,
    cache_write_1h: countAt(usage, 'cache_creation', 'ephemeral_1h_input_tokens') ?? before?.cache_write_1h ?? 0,
    web_searches: countAt(usage, 'server_tool_use', 'web_search_requests') ?? before?.web_searches ?? 0,
  };
}

const blocksOf = (messages: readonly unknown[]): unknown[] => messages.flatMap((message) => listAt(message, 'content'));

export const anthropicMessages: Wire = {
  name: 'anthropic-messages',
  calls: /^\/messages$/,
  counts: /^\/messages\/count_tokens$/,

  readPrompt(body) {
    const { before, replies, since } = turnsOf(listAt(body, 'messages'), (item) => at(item, 'role') === 'assistant');
    return {
      model: textAt(body, 'model') ?? '',
      opening: before.flatMap((item) => (at(item, 'role') === 'user' ? textsIn(at(item, 'content')) : [])).join('\n'),
      replies,
      toolResults: blocksOf(since)
        .filter((block) => at(block, 'type') === 'tool_result')
        .map((block) => textsIn(at(block, 'content')).join('\n')),
      continues: textAt(body, 'thread', 'previous_message_id'),
    };
  },

  withholdHostedTools: (body) =>
    [
      dropTools(body, (tool) => /^(web_search|web_fetch|mcp_toolset)/.test(textAt(tool, 'type') ?? '')),
      dropKeys(body, ['mcp_servers']),
    ].includes(true),

  linksToFile(body) {
    const blocks = blocksOf(listAt(body, 'messages'));
    return [...blocks, ...blocksOf(blocks)].some((block) => at(block, 'source', 'type') === 'url');
  },

  readReply(reply, event) {
    const type = textAt(event, 'type');
    const message = at(event, 'message') ?? event;
    if (type === 'error') reply.error = event;
    if (type === 'message_stop') reply.isOver = true;
    reply.id ??= textAt(message, 'id');
    reply.model ??= textAt(message, 'model');
    const usage = at(message, 'usage');
    if (usage) reply.usage = usageOf(usage, reply.usage);
    const stop = textAt(event, 'delta', 'stop_reason') ?? textAt(message, 'stop_reason');
    if (!stop) return;
    reply.isFinished = true;
    reply.failure = FAILURES.get(stop);
  },

  fragments: (event) => fragmentsAt(at(event, 'delta'), ['text', 'partial_json', 'thinking'], `${at(event, 'index')}`),
};
