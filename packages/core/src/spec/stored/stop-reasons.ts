import { z } from 'zod';
import { keysOf } from '../keys.js';

interface StopRule {
  /** Whether what the agent left behind is graded. */
  graded: boolean;
  /** The summary's text for a trial that stopped this way and did not pass. Null where other fields say more. */
  text: string | null;
}

/** Why an agent stopped. Each limit except the timeout has a reason with the same name as the limit. */
export const STOP_REASONS = {
  completed: { graded: true, text: null },
  max_turns: { graded: true, text: 'stopped at its limit of turns' },
  max_tool_calls: { graded: true, text: 'stopped at its limit of tool calls' },
  max_tokens: { graded: true, text: 'stopped at its limit of tokens' },
  max_usd: { graded: true, text: 'stopped at its limit of cost' },
  stop_early: { graded: true, text: 'stopped early by its evaluators' },
  output_cap: { graded: true, text: "the model's reply was cut off at its limit of output" },
  refusal: { graded: true, text: 'the model refused' },
  context_overflow: { graded: true, text: "the conversation outgrew the model's context" },
  malformed_call: { graded: true, text: 'the model made a malformed tool call' },
  output_limit: { graded: true, text: null },
  crashed: { graded: true, text: null },
  timeout: { graded: true, text: 'the agent was still working when its time ran out' },
  cancelled: { graded: false, text: null },
  error: { graded: false, text: null },
} satisfies Record<string, StopRule>;

export const stopReasonSchema = z.enum(keysOf(STOP_REASONS));
