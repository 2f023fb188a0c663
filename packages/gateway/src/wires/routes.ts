import { anthropicMessages } from './anthropic-messages.js';
import { gemini } from './gemini.js';
import { openaiChat } from './openai-chat.js';
import { openaiResponses } from './openai-responses.js';
import type { Wire } from './wire.js';

export const WIRES: readonly Wire[] = [anthropicMessages, openaiChat, openaiResponses, gemini];

/** What a client may put between its base URL and the route. */
const PREFIX = /^(\/openai)?(\/v\d\w*)?/;
/** Codex searches the web through OpenAI, at a path of its own. */
const CODEX_SEARCH = '/alpha/search';

export interface Route {
  /** `call` asks a model for a reply. `free` counts tokens or lists models. `search` is a provider's web search. */
  kind: 'call' | 'free' | 'search';
  wire: Wire;
}

/** The model route of a path after the base URL. Undefined for the rest of a provider's API, such as files and keys. */
export function routeOf(method: string | undefined, path: string): Route | undefined {
  const rest = path.replace(PREFIX, '');
  if (method === 'GET') return rest === '/models' ? { kind: 'free', wire: openaiChat } : undefined;
  if (method !== 'POST') return undefined;
  if (rest === CODEX_SEARCH) return { kind: 'search', wire: openaiResponses };
  const wire = WIRES.find(({ calls, counts }) => calls.test(rest) || counts?.test(rest));
  return wire && { kind: wire.calls.test(rest) ? 'call' : 'free', wire };
}
