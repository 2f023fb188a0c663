import { type AgentEvent, z } from '@bench/core/spi';
import type { ToolPart } from './lines.js';
import { targetOf } from './tools.js';

const argumentsSchema = z.record(z.string(), z.unknown()).catch({});

/** OpenCode turns a call that it cannot make into one of its `invalid` tool, and drops the arguments. */
const invalidSchema = z.object({ tool: z.string(), error: z.string() });

const UNAVAILABLE = /^Model tried to call unavailable tool '[^']*'\. (?:Available tools: (.*)\.)?/;
const DENIED = 'The user has specified a rule which prevents you from using this specific tool call';

function invalidCall({ tool, state }: ToolPart): z.output<typeof invalidSchema> | undefined {
  return tool === 'invalid' ? invalidSchema.safeParse(state.input).data : undefined;
}

function isRefusal(tool: string, error: string): boolean {
  const unavailable = UNAVAILABLE.exec(error);
  // An allowlist removes `invalid` too, so a malformed call of an offered tool gets the same message.
  if (unavailable) return !unavailable[1]?.split(', ').includes(tool);
  return error.startsWith(DENIED);
}

export function callStart(id: string, part: ToolPart, subagent: string | undefined): AgentEvent {
  const invalid = invalidCall(part);
  if (invalid) return { type: 'tool_start', id, name: invalid.tool, input: null, subagent };
  const { input = null } = part.state;
  const target = targetOf(part.tool, argumentsSchema.parse(input));
  return { type: 'tool_start', id, name: part.tool, input, target, subagent };
}

export function callEnd(id: string, part: ToolPart): AgentEvent {
  const { state } = part;
  const invalid = invalidCall(part);
  if (invalid || state.status === 'error') {
    const output = invalid?.error ?? state.error ?? '';
    const status = isRefusal(invalid?.tool ?? part.tool, output) ? 'refused' : 'error';
    return { type: 'tool_end', id, status, output };
  }
  // These repeat the output, of which the record keeps only a preview.
  const { output: _output, preview: _preview, display: _display, ...metadata } = state.metadata ?? {};
  return {
    type: 'tool_end',
    id,
    // A command that timed out is `completed` too, with a null exit code.
    status: metadata.exit === null ? 'error' : 'completed',
    output: state.output ?? '',
    exitCode: typeof metadata.exit === 'number' ? metadata.exit : undefined,
    title: state.title,
    metadata,
  };
}
