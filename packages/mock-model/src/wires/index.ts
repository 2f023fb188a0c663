import type { WireFormat } from '@bench/core/spi';
import { gemini } from './gemini.js';
import { openaiChat } from './openai-chat.js';
import type { Wire } from './wire.js';

export const WIRES: Record<WireFormat, Wire> = {
  'openai-chat': openaiChat,
  gemini,
};
