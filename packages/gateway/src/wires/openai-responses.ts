import { at, isFields, listAt, textAt, textsIn } from './fields.js';
import { openaiUsage } from './openai-usage.js';
import { dropTools, fragmentsAt, isWebAddress, turnsOf, type Wire } from './wire.js';

const typeOf = (item: unknown): string => textAt(item, 'type') ?? '';

function isFromModel(item: unknown): boolean {
  return at(item, 'role') === 'assistant' || /^reasoning$|_call$/.test(typeOf(item));
}

function itemsOf(body: unknown): unknown[] {
  const text = textAt(body, 'input');
  return text === undefined ? listAt(body, 'input') : [{ role: 'user', content: text }];
}

/** Codex hands a subagent its task as an `agent_message`, whose text may be encrypted. */
function userTextsOf(item: unknown): string[] {
  if (at(item, 'role') !== 'user' && typeOf(item) !== 'agent_message') return [];
  const encrypted = listAt(item, 'content').flatMap((part) => textAt(part, 'encrypted_content') ?? []);
  return [...textsIn(at(item, 'content')), ...encrypted];
}

const isHosted = (tool: unknown): boolean => /^(web_search|x_search|mcp)/.test(typeOf(tool));
const isSearch = (item: unknown): boolean =>
  typeOf(item) === 'web_search_call' && (at(item, 'action', 'type') ?? 'search') === 'search';

export const openaiResponses: Wire = {
  name: 'openai-responses',
  calls: /^\/responses(\/compact)?$/,
  counts: /^\/responses\/input_tokens$/,

  readPrompt(body) {
    const { before, replies, since } = turnsOf(itemsOf(body), isFromModel);
    return {
      model: textAt(body, 'model') ?? '',
      opening: before.flatMap(userTextsOf).join('\n'),
      replies,
      toolResults: since
        .filter((item) => typeOf(item).endsWith('_call_output'))
        .map((item) => textsIn(at(item, 'output')).join('\n')),
      continues: textAt(body, 'previous_response_id'),
    };
  },

  // An item of the input can add tools too.
  withholdHostedTools: (body) =>
    [body, ...itemsOf(body).filter(isFields)].map((holder) => dropTools(holder, isHosted)).includes(true),

  linksToFile: (body) =>
    itemsOf(body)
      .flatMap((item) => [...listAt(item, 'content'), ...listAt(item, 'output')])
      .some((part) => isWebAddress(at(part, 'file_url')) || isWebAddress(at(part, 'image_url'))),

  readReply(reply, event) {
    const type = typeOf(event);
    if (type === 'error') reply.error = event;
    const response = type ? at(event, 'response') : event;
    reply.id ??= textAt(response, 'id');
    reply.model ??= textAt(response, 'model');
    if (type && !/^response\.(completed|incomplete|failed)$/.test(type)) return;

    reply.isFinished = reply.isOver = true;
    const usage = openaiUsage(at(response, 'usage'), 'input_tokens', 'output_tokens');
    reply.usage = usage && { ...usage, web_searches: listAt(response, 'output').filter(isSearch).length };
    const error = at(response, 'error');
    if (error || type === 'response.failed') reply.error = { error };
    const reason = textAt(response, 'incomplete_details', 'reason');
    if (reason === 'max_output_tokens') reply.failure = 'output_cap';
    else if (reason) reply.error = { error: { code: reason, message: `The reply is incomplete: ${reason}` } };
  },

  fragments(event) {
    const place = ['type', 'item_id', 'output_index', 'content_index', 'summary_index'].map((key) => at(event, key));
    return fragmentsAt(event, ['delta'], place.join());
  },
};
