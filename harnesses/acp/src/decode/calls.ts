import { type AgentEvent, type McpServerAccess, mcpTool, type ToolTarget, z } from '@bench/core/spi';
import type { Profile } from '../agents/profile.js';
import { tools } from '../agents/tools.js';
import type { ToolCall } from './output.js';

const KNOWN_NAMES = Object.values(tools).flat();

const optional = z.string().optional().catch(undefined);
const inputSchema = z
  .object({
    command: optional,
    workdir: optional,
    name: optional,
    pattern: optional,
    path: optional,
    include: optional,
  })
  .catch({});
/** The protocol has no field for an exit code. This is where OpenCode puts it. */
const exitSchema = z.object({ metadata: z.object({ exit: z.int() }) });

/** Agents join a server's name to its tool's with one sign or another, with or without `mcp` in front. */
const spelling = (name: string): string => name.replace(/[\W_]+/g, '_').replace(/^(mcp_)+/, '');

interface OpenCall {
  /** All that has been reported of it. */
  call: ToolCall;
  ownName: string | undefined;
  isStarted: boolean;
}

/** Joins the reports of each tool call, any of which may hold only what has changed. */
export class ToolCalls {
  private readonly open = new Map<string, OpenCall>();
  private readonly ended = new Set<string>();
  private readonly mcpTools: { name: string; spelled: string }[];

  constructor(
    private readonly profile: Profile | undefined,
    servers: McpServerAccess[],
  ) {
    this.mcpTools = servers.flatMap(({ name: server, tools }) =>
      tools.map((tool) => {
        const name = mcpTool(server, tool);
        return { name, spelled: spelling(profile?.mcpToolName?.(server, tool) ?? name) };
      }),
    );
  }

  /** A call that is `pending` may not have its input yet, so it starts when it runs or asks for permission. */
  report(update: ToolCall, as: 'new' | 'update' | 'request'): AgentEvent[] {
    const id = update.toolCallId;
    // Some models give each call the same id.
    if (as === 'new') this.ended.delete(id);
    if (this.ended.has(id)) return [];
    const open = this.open.get(id) ?? { call: update, ownName: this.profile?.toolName?.(update), isStarted: false };
    open.call = { ...open.call, ...Object.fromEntries(Object.entries(update).filter(([, value]) => value != null)) };
    this.open.set(id, open);

    const { status = 'pending' } = open.call;
    const events = status === 'pending' && as !== 'request' ? [] : this.start(open);
    if (status !== 'completed' && status !== 'failed') return events;
    this.open.delete(id);
    this.ended.add(id);
    return [...events, endOf(open.call)];
  }

  /** The calls that never got past `pending`. */
  unstarted(): AgentEvent[] {
    return [...this.open.values()].flatMap((open) => this.start(open));
  }

  private start(open: OpenCall): AgentEvent[] {
    if (open.isStarted) return [];
    open.isStarted = true;
    const { call } = open;
    const name = this.nameOf(open);
    return [{ type: 'tool_start', id: call.toolCallId, name, input: call.rawInput, target: targetOf(name, call) }];
  }

  private nameOf({ call, ownName }: OpenCall): string {
    const own = ownName ?? call.name;
    const spelled = spelling(own ?? call.title ?? '');
    const [mcp, ...alike] = this.mcpTools.filter((tool) => tool.spelled === spelled);
    if (mcp && alike.length === 0) return mcp.name;
    return (
      ownName ?? [own, call.kind].find((name) => name && KNOWN_NAMES.includes(name)) ?? own ?? call.kind ?? 'other'
    );
  }
}

function targetOf(name: string, { rawInput, title, locations, content }: ToolCall): ToolTarget {
  const input = inputSchema.parse(rawInput);
  // Gemini CLI reports no input, and the title of its shell call is the command.
  if (name === 'run_shell_command') return { command: input.command ?? title ?? undefined };
  if (tools.Bash.includes(name)) return { command: input.command, cwd: input.workdir };
  if (tools.Skill.includes(name)) return { skill: input.name };
  if (name === 'glob' && input.pattern) return { paths: [input.path ?? '.'], glob: input.pattern };
  if (name === 'grep' && input.pattern) return { paths: [input.path ?? '.'], glob: input.include };
  const paths = [...new Set([...(locations ?? []), ...(content ?? [])].flatMap(({ path }) => path ?? []))];
  return paths.length > 0 ? { paths } : {};
}

function endOf({ toolCallId, status, title, content, rawOutput }: ToolCall): AgentEvent {
  const shown = (content ?? []).flatMap((part) => part.content?.text ?? []).join('\n');
  const edits = (content ?? []).flatMap(({ oldText, newText }) =>
    newText == null ? [] : { oldText: oldText ?? '', newText },
  );
  return {
    type: 'tool_end',
    id: toolCallId,
    status: status === 'completed' ? 'completed' : 'error',
    output: shown || (typeof rawOutput === 'string' ? rawOutput : (JSON.stringify(rawOutput) ?? '')),
    exitCode: exitSchema.safeParse(rawOutput).data?.metadata.exit,
    title: title ?? undefined,
    metadata: edits.length > 0 ? { edits } : undefined,
  };
}
