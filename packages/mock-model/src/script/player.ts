import { randomUUID } from 'node:crypto';
import type { MockStep, MockToolStep, NativeCall, Script, Tokens } from '@bench/core/spi';
import type { Conversation } from './request.js';

export type Reply = { id: string; tokens: Tokens; stop?: 'output_cap' | 'refusal' } & (
  | { text: string }
  | { call: NativeCall }
);

export interface Failure {
  status: number;
  message: string;
}

interface Player {
  isSubagent(conversation: Conversation): boolean;
  play(conversation: Conversation): Reply | Failure;
}

const CLOSING: MockStep & { say: string } = { say: 'Done.' };
const DEFAULT_TOKENS: Tokens = { input: 100, cache_read: 0, cache_write: 0, output: 20, reasoning: 0 };

function tokensOf({ usage }: Exclude<MockStep, { error: number }>): Tokens {
  if (!usage) return DEFAULT_TOKENS;
  const { input = 0, cache_read = 0, cache_write = 0, output = 0, reasoning = 0 } = usage;
  return { input, cache_read, cache_write, output, reasoning };
}

type SubagentStep = Extract<MockToolStep, { tool: 'Agent' | 'Task' }>;

function startsSubagent(step: MockStep): step is SubagentStep {
  return 'tool' in step && (step.tool === 'Agent' || step.tool === 'Task');
}

/**
 * The step is found from the replies that a request already holds, so a retry or a side request (a title, a summary)
 * cannot move the script on. The only state is how often each `times` error has been served.
 */
export function createPlayer(script: Script): Player {
  const nonce = randomUUID().slice(0, 8);
  const marker = (index: number) => `[scripted subagent ${nonce}-${index + 1}]`;
  const subagents = script.steps.flatMap((step, index) =>
    startsSubagent(step) ? [{ index, steps: step.steps ?? [] }] : [],
  );
  const failuresServed = new Map<string, number>();

  const subagentOf = ({ userTexts }: Conversation) =>
    subagents.find(({ index }) => userTexts.some((text) => text.includes(marker(index))));

  function failsNow(conversation: Conversation, index: number, times = Number.POSITIVE_INFINITY): boolean {
    // Counted for each conversation, or a side request would use up a failure that is meant for the agent.
    const key = JSON.stringify([index, conversation.tools, conversation.userTexts[0], subagentOf(conversation)?.index]);
    const served = failuresServed.get(key) ?? 0;
    failuresServed.set(key, served + 1);
    return served < times;
  }

  function reply(step: Exclude<MockStep, { error: number }>, index: number, id: string): Reply | Failure {
    const tokens = tokensOf(step);
    if ('say' in step) return { id, tokens, text: step.say, stop: step.stop };
    const call = script.call(
      startsSubagent(step) ? { ...step, input: { prompt: `${step.input.prompt}\n\n${marker(index)}` } } : step,
    );
    if (call) return { id, tokens, call };
    return { status: 400, message: `The script calls ${step.tool}, which this harness has no tool for.` };
  }

  function play(conversation: Conversation): Reply | Failure {
    const subagent = subagentOf(conversation);
    const steps: readonly MockStep[] = subagent?.steps ?? script.steps;
    const id = `${subagent ? subagent.index + 1 : 0}_${conversation.replyCount + 1}`;
    let position = 0;
    for (const [index, step] of steps.entries()) {
      const due = position === conversation.replyCount;
      if ('error' in step) {
        if (due && failsNow(conversation, index, step.times)) {
          return { status: step.error, message: `The script fails this request with status ${step.error}.` };
        }
      } else if (due) return reply(step, index, id);
      else position += 1;
    }
    // A model that has failed does so again when the harness asks it to go on.
    const last = steps.at(-1);
    return reply(last && 'stop' in last ? last : CLOSING, steps.length, id);
  }

  return { isSubagent: (conversation) => subagentOf(conversation) !== undefined, play };
}
