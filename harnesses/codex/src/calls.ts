import { type AgentEvent, mcpTool } from '@bench/core/spi';
import type { Announcement, ToolItem } from './output.js';
import { scriptOf } from './shell.js';
import { targetOf } from './tools.js';

type Status = Extract<AgentEvent, { type: 'tool_end' }>['status'];

const SCRIPT_OVER = /^Script (completed|failed|terminated)/;
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (\d+)$/m;
/** Codex's own tools, which it reports as a server's. */
const RESOURCE_TOOLS = ['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'];

function callOf(item: ToolItem): [name: string, input: unknown] {
  switch (item.type) {
    case 'commandExecution':
      return ['exec_command', { cmd: scriptOf(item.command), workdir: item.cwd }];
    case 'fileChange':
      return ['apply_patch', { changes: item.changes }];
    case 'imageView':
      return ['view_image', { path: item.path }];
    case 'webSearch':
      return ['web_search', { query: item.query, action: item.action }];
    case 'mcpToolCall':
      return [RESOURCE_TOOLS.includes(item.tool) ? item.tool : mcpTool(item.server, item.tool), item.arguments];
    case 'collabAgentToolCall':
      return [item.tool.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), { message: item.prompt }];
  }
}

function outputOf(item: ToolItem): string {
  if (item.type === 'commandExecution') return item.aggregatedOutput ?? '';
  if (item.type !== 'mcpToolCall') return '';
  const { content = [], structuredContent } = item.result ?? {};
  const text = content.flatMap(({ text }) => text ?? []).join('\n');
  return item.error?.message ?? (text || (structuredContent ? JSON.stringify(structuredContent) : ''));
}

/** Codex has no field for how a call without an item ended, only the text that the model is given. */
function statusOf(name: string, output: string): Status {
  if (/^(patch rejected|unsupported (custom tool )?call)/.test(output)) return 'refused';
  // A successful call of these tools always has an item.
  if (name === 'apply_patch' || name === 'view_image' || name.startsWith('mcp__')) return 'error';
  if (name === 'exec_command') return EXIT_CODE.test(output) ? 'completed' : 'error';
  return /^(Script failed|failed to parse|\w+ failed|(Wall time.*\n)?aborted)/.test(output) ? 'error' : 'completed';
}

/**
 * One agent's tool calls. Each is recorded once, although up to three sources report it: the model's reply, the hook,
 * and Codex's item. Most models call tools from a JavaScript script, through `exec`. The calls inside are recorded; the
 * script itself is recorded only when it made no call, or failed without one of its calls being refused.
 */
export class ToolCalls {
  private readonly open = new Map<string, { name: string; direct: boolean; hasItem: boolean }>();
  private readonly scripts = new Map<string, { source: unknown; madeCalls: boolean }>();
  private typed = 0;

  constructor(private readonly subagent: string | undefined) {}

  get inScript(): boolean {
    return this.scripts.size > 0;
  }

  requested(id: string, name: string, input: unknown): AgentEvent[] {
    if (name !== 'exec') return this.start(id, name, input, true);
    this.scripts.set(id, { source: input, madeCalls: false });
    return [];
  }

  announced({ tool_use_id: id, tool_name, tool_input: { command } }: Announcement): AgentEvent[] {
    return tool_name === 'Bash' ? this.start(id, 'exec_command', { cmd: command }) : this.start(id, tool_name, command);
  }

  itemStarted(item: ToolItem): AgentEvent[] {
    const events = this.start(item.id, ...callOf(item));
    const call = this.open.get(item.id);
    if (call) call.hasItem = true;
    return events;
  }

  itemCompleted(item: ToolItem): AgentEvent[] {
    const exitCode = item.type === 'commandExecution' ? (item.exitCode ?? undefined) : undefined;
    const broke = item.status === 'failed' && exitCode === undefined;
    const status = item.status === 'declined' ? 'refused' : broke ? 'error' : 'completed';
    return [...this.itemStarted(item), this.end(item.id, status, outputOf(item), exitCode)];
  }

  /** Text was sent to a running command. */
  wrote(commandId: string, chars: string): AgentEvent[] {
    if (!chars || [...this.open.values()].some(({ name }) => name === 'write_stdin')) return [];
    const id = `${commandId}-stdin-${++this.typed}`;
    return [...this.start(id, 'write_stdin', { chars }), this.end(id, 'completed', '')];
  }

  /** The model was given a call's result. A command that has an item may still be running, and its item ends it. */
  answered(id: string, output: string): AgentEvent[] {
    const events = SCRIPT_OVER.test(output) ? this.endStopped(output) : [];
    const script = this.scripts.get(id);
    this.scripts.delete(id);
    if (script && (!script.madeCalls || (output.startsWith('Script failed') && events.length === 0))) {
      events.push(...this.start(id, 'exec', script.source, true));
    }
    const call = this.open.get(id);
    if (!call || call.hasItem) return events;
    const exitCode = EXIT_CODE.exec(output)?.[1];
    return [...events, this.end(id, statusOf(call.name, output), output, exitCode ? Number(exitCode) : undefined)];
  }

  /** Scripts that were cut short before they called anything. */
  unfinished(): AgentEvent[] {
    return [...this.scripts].flatMap(([id, { source, madeCalls }]) =>
      madeCalls ? [] : this.start(id, 'exec', source, true),
    );
  }

  /** A call that the hook announced, and that has no item when its script is over, was stopped by the sandbox or a rule. */
  private endStopped(output: string): AgentEvent[] {
    return [...this.open].flatMap(([id, { direct, hasItem }]) =>
      direct || hasItem ? [] : this.end(id, 'refused', output),
    );
  }

  private start(id: string, name: string, input: unknown, direct = false): AgentEvent[] {
    if (this.open.has(id)) return [];
    this.open.set(id, { name, direct, hasItem: false });
    if (!direct) for (const script of this.scripts.values()) script.madeCalls = true;
    const target = targetOf(name, input);
    return [{ type: 'tool_start', id: this.unique(id), name, input, target, subagent: this.subagent }];
  }

  private end(id: string, status: Status, output: string, exitCode?: number): AgentEvent {
    this.open.delete(id);
    return { type: 'tool_end', id: this.unique(id), status, output, exitCode };
  }

  /** Some servers number calls anew in each conversation. */
  private unique(id: string): string {
    return this.subagent ? `${this.subagent}/${id}` : id;
  }
}
