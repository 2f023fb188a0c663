// The sections of a trial's report on what reached the agent besides its prompt.
import type { TrialResult } from '../../spec/stored/result.js';
import { counted } from '../../system/text/figures.js';
import { code, listed } from './markdown.js';

const GIVEN = { at_start: 'given from the start', later: 'given later' };

const ENDINGS = {
  last_follow_up: 'the agent answered the last one',
  user: 'the user was done',
  max_exchanges: 'the user had replied as often as `max_exchanges` allows',
  agent: 'the agent stopped, or was stopped, before the conversation was over',
  error: 'it ended in an error',
};

export function receivedSection({ received }: TrialResult): string[] {
  const { instructions = [], skills = [], mcp_tools = [] } = received ?? {};
  const line = (item: (typeof instructions)[number] & { used?: boolean }): string =>
    `${code(item.name)}: ${item.given ? GIVEN[item.given] : 'never given'}${item.used ? ', and used' : ''}`;
  const lists = [
    listed('Instruction files', instructions, line),
    listed('Skills', skills, line),
    listed('MCP tools', mcp_tools, line),
  ];
  return lists.some(Boolean) ? ['## What the model received', ...lists] : [];
}

export function conversationSection({ conversation }: TrialResult): string[] {
  if (!conversation) return [];
  const { messages, ended_by } = conversation;
  return ['## Conversation', `After the prompt came ${counted(messages, 'message')}, and ${ENDINGS[ended_by]}.`];
}
