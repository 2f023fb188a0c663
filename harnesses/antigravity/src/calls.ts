import { type AgentEvent, z } from '@bench/core/spi';
import type { Call, Step } from './output.js';
import { mcpToolName, sdkName, targetOf } from './tools.js';

/** The SDK reports calls to its tools for tasks, timers and messages without a name. */
const UNNAMED = 'unnamed_tool';

/** The SDK adds a call's result to its arguments. */
const RESULT_KEYS = ['combined_output', 'output', 'results', 'num_results', 'diff_block', 'summary'];

const exitCodeSchema = z.number().optional().catch(undefined);

/** A step reports `create_file` as `edit_file`. */
const stepName = (name: string): string => (name === 'create_file' ? 'edit_file' : name);

/** Takes this step's call from the pending announcements. A denied call has no name, so it takes the first. */
export function takeAnnounced(waiting: Call[], step: Step): Call | undefined {
  const [call] = step.tool_calls;
  if (!call) return step.status === 'ERROR' ? waiting.shift() : undefined;
  const index = waiting.findIndex(({ name }) => stepName(name) === stepName(call.name));
  return waiting.splice(0, index + 1).at(-1);
}

export function toolStart(
  step: Step,
  announced: Call | undefined,
  subagent: string | undefined,
  skillFolders: string[],
): AgentEvent {
  const [call] = step.tool_calls;
  const { server_name: server, name: tool = UNNAMED, args } = call ?? announced ?? {};
  if (server) return { type: 'tool_start', id: step.id, name: mcpToolName(server, tool), input: args, subagent };
  const name = announced?.name ?? call?.name ?? UNNAMED;
  const given = Object.entries(call?.args ?? {}).filter(([key]) => key !== 'exit_code' && !RESULT_KEYS.includes(key));
  // 0.1.22 announces a subagent's call with the arguments of one of its parent's.
  const input = announced && !subagent ? announced.args : Object.fromEntries(given);
  const target = call && targetOf(name, { ...input, ...call.args }, skillFolders);
  return { type: 'tool_start', id: step.id, name, input, target, subagent };
}

function outputOf(args: Call['args']): string {
  const result = RESULT_KEYS.map((key) => args[key]).find((value) => value !== undefined) ?? '';
  return typeof result === 'string' ? result : JSON.stringify(result);
}

export function toolEnd(step: Step): AgentEvent {
  const [call] = step.tool_calls;
  const args = call && !call.server_name ? call.args : {};
  const failure = step.error.includes('denied by pre-tool hook') ? 'refused' : 'error';
  return {
    type: 'tool_end',
    id: step.id,
    status: step.status === 'DONE' ? 'completed' : failure,
    output: step.error || outputOf(args),
    exitCode: exitCodeSchema.parse(args.exit_code),
  };
}

/** A call to a withheld tool, or with bad arguments, is reported only as an error of the system. */
export function rejectedCall({ id, error }: Step, subagent?: string): AgentEvent[] {
  if (!error.includes('invalid tool call error')) return [];
  const withheld = /unknown tool name: `([^`]+)`/.exec(error)?.[1];
  return [
    { type: 'tool_start', id, name: withheld ? sdkName(withheld) : UNNAMED, input: null, subagent },
    { type: 'tool_end', id, status: withheld ? 'refused' : 'error', output: error },
  ];
}
