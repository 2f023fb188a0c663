import { type AgentSettings, type LaunchContext, nativeTools } from '@bench/core/spi';
import { acceptsNativeTool, parseRule } from './rules.js';
import { tools } from './tools.js';

/** The tools kept in plan mode. Claude Code's own plan mode has its vendor's server judge each shell command. */
const READ_ONLY = nativeTools(tools, ['Read', 'Glob', 'Grep', 'Agent', 'Skill', 'TodoWrite', 'WebFetch', 'WebSearch']);

/** The settings in Claude Code's terms. */
export interface Permissions {
  mode: string;
  /** The built-in tools on offer; undefined for Claude Code's own set. */
  offered: string[] | undefined;
  /** What runs without approval. This alone restricts nothing. */
  allow: string[];
  deny: string[];
}

/** Claude Code offers these only when a server has resources. */
const MCP_RESOURCE_TOOLS = ['ListMcpResourcesTool', 'ReadMcpResourceTool'];

function offeredTools({ allowed_tools, permission_mode }: AgentSettings): string[] | undefined {
  const named = allowed_tools?.map((entry) => parseRule(entry)?.tool ?? entry);
  const allowed = named && nativeTools(tools, named);
  return permission_mode === 'plan' ? READ_ONLY.filter((name) => allowed?.includes(name) ?? true) : allowed;
}

function denials({ disallowed_tools = [], permission_mode }: AgentSettings): string[] {
  return [
    ...nativeTools(tools, disallowed_tools),
    // A workflow starts subagents too.
    ...(disallowed_tools.includes('Agent') ? ['Workflow'] : []),
    // The worktree would be made inside the workspace.
    ...(permission_mode === 'plan' ? ['Agent(isolation:worktree)'] : []),
  ];
}

function approvals({ permission_mode: mode, allowed_tools = [] }: AgentSettings): Pick<Permissions, 'mode' | 'allow'> {
  const rules = allowed_tools.filter(acceptsNativeTool);
  if (mode) return { mode, allow: rules };
  if (rules.length === 0) return { mode: 'bypassPermissions', allow: [] };
  // `dontAsk` approves what the list names, and refuses the rest without asking.
  return { mode: 'dontAsk', allow: nativeTools(tools, allowed_tools) };
}

export function permissionsOf({ settings, mcpServers = [], skillsDir, closedNetwork }: LaunchContext): Permissions {
  const { mode, allow } = approvals(settings);
  return {
    mode,
    offered: offeredTools(settings)?.concat(mcpServers.length > 0 ? MCP_RESOURCE_TOOLS : []),
    allow: [
      ...allow,
      ...mcpServers.map(({ name }) => `mcp__${name}`),
      // A skill's other files lie outside the workspace, where a read needs approval.
      ...(skillsDir ? [`Read(/${skillsDir}/**)`] : []),
    ],
    deny: [...denials(settings), ...(closedNetwork ? ['WebSearch'] : [])],
  };
}

/** Whether the agent may run any command that it likes. */
export function hasFreeShell({ mode, offered, deny }: Permissions): boolean {
  const isLimited = deny.some((entry) => entry === 'Bash' || /^(Bash|Read|Edit)\(/.test(entry));
  return mode === 'bypassPermissions' && (offered?.includes('Bash') ?? true) && !isLimited;
}
