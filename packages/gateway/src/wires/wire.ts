import { type Fields, isFields, listAt } from './fields.js';

export type WireName = 'anthropic-messages' | 'openai-chat' | 'openai-responses' | 'gemini';

/** What one call used. The five token counts never overlap. */
export interface Usage {
  input: number;
  cache_read: number;
  cache_write: number;
  output: number;
  reasoning: number;
  /** The part of `cache_write` that is kept for an hour, and costs more. */
  cache_write_1h: number;
  /** Searches that the provider ran, and charges for. */
  web_searches: number;
}

/** The ways in which a model itself fails. They count against the agent. */
export type ModelFailure = 'output_cap' | 'refusal' | 'context_overflow' | 'malformed_call';

/** What a request says, in the same terms on every wire. */
export interface Prompt {
  model: string;
  /** The user's text before the model's first reply. It is the same in every request of one conversation. */
  opening: string;
  /** How many of the model's replies the request holds. */
  replies: number;
  /** The tool results since the model's last reply. */
  toolResults: string[];
  /** The id of an earlier reply, where the provider keeps the conversation and the request holds only what is new. */
  continues?: string;
}

/** What is known of a reply so far. */
export interface Reply {
  id?: string;
  model?: string;
  usage?: Usage;
  failure?: ModelFailure;
  /** An error that the provider sent inside a successful response. */
  error?: unknown;
  /** The model has said why it stopped. */
  isFinished?: boolean;
  /** The stream's last event has come. */
  isOver?: boolean;
}

/** A piece of streamed text, at `holder[key]`. The pieces of one channel make one text. */
export interface Fragment {
  holder: Fields;
  key: string;
  channel: string;
  /** It begins a new text, although its channel has been used: some servers give every tool call the same index. */
  opens?: boolean;
}

/** One provider's HTTP API. It only reads and translates, and holds no state. */
export interface Wire {
  name: WireName;
  /** The paths that ask the model for a reply, after the API's version. */
  calls: RegExp;
  /** The paths that only count tokens, and cost nothing. */
  counts?: RegExp;
  readPrompt(body: unknown, path: string): Prompt;
  /** Removes the tools by which the provider would reach the web for the agent. Says whether there were any. */
  withholdHostedTools(body: Fields): boolean;
  /** Whether the request asks the provider to download a file from a URL. */
  linksToFile(body: unknown): boolean;
  /** Adds one streamed event, or the whole of a reply that is not streamed. */
  readReply(reply: Reply, event: unknown): void;
  fragments(event: unknown): Fragment[];
}

/** Removes the entries of `body.tools` that are hosted, and says whether there were any. */
export function dropTools(body: Fields, isHosted: (tool: unknown) => boolean): boolean {
  const tools = listAt(body, 'tools');
  if (!tools.some(isHosted)) return false;
  body.tools = tools.filter((tool) => !isHosted(tool));
  return true;
}

export function dropKeys(body: Fields, keys: readonly string[]): boolean {
  const present = keys.filter((key) => key in body);
  for (const key of present) delete body[key];
  return present.length > 0;
}

export function fragmentsAt(holder: unknown, keys: readonly string[], channel: string): Fragment[] {
  if (!isFields(holder)) return [];
  return keys.flatMap((key) => (typeof holder[key] === 'string' ? { holder, key, channel: `${channel} ${key}` } : []));
}

export const isWebAddress = (value: unknown): boolean => typeof value === 'string' && /^\s*https?:/i.test(value);

/** Divides a conversation at the model's replies. Several items in a row from the model are one reply. */
export function turnsOf(
  items: readonly unknown[],
  isFromModel: (item: unknown) => boolean,
): { before: unknown[]; replies: number; since: unknown[] } {
  const fromModel = items.map(isFromModel);
  const first = fromModel.indexOf(true);
  return {
    before: items.slice(0, first < 0 ? items.length : first),
    replies: fromModel.filter((is, index) => is && !fromModel[index - 1]).length,
    since: items.slice(fromModel.lastIndexOf(true) + 1),
  };
}
