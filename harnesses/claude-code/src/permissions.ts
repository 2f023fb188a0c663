import { nativeTools } from '@bench/core/spi';
import type { Settings } from './options.js';
import { acceptsNativeTool, parseMcpName, parseRule } from './rules.js';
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

function serversOf({ options }: Settings): string[] {
  return Object.keys(options.mcp_servers ?? {});
}

/** Whether an allowlist entry grants only part of a tool or server. Other calls of it must then be denied approval. */
export function isPartial(entry: string, settings: Settings): boolean {
  const mcp = parseMcpName(entry);
  return mcp ? mcp.tool !== '*' && serversOf(settings).includes(mcp.server) : parseRule(entry) !== undefined;
}

function offeredTools({ allowed_tools, permission_mode }: Settings): string[] | undefined {
  const builtIn = allowed_tools?.filter((entry) => !parseMcpName(entry));
  const named = builtIn?.map((entry) => parseRule(entry)?.tool ?? entry);
  const allowed = named && nativeTools(tools, named);
  return permission_mode === 'plan' ? READ_ONLY.filter((name) => allowed?.includes(name) ?? true) : allowed;
}

/** `--tools` does not filter the tools of MCP servers, so those that an allowlist leaves out are denied. */
function denials(settings: Settings): string[] {
  const { allowed_tools, disallowed_tools = [], permission_mode } = settings;
  const isAllowed = (server: string) =>
    allowed_tools?.some((entry) => [server, '*'].includes(parseMcpName(entry)?.server ?? '')) ?? true;
  const withheld = serversOf(settings).filter((server) => permission_mode === 'plan' || !isAllowed(server));
  return [
    ...nativeTools(tools, disallowed_tools),
    ...withheld.map((server) => `mcp__${server}`),
    // A workflow starts subagents too.
    ...(disallowed_tools.includes('Agent') ? ['Workflow'] : []),
    // The worktree would be made inside the workspace.
    ...(permission_mode === 'plan' ? ['Agent(isolation:worktree)'] : []),
  ];
}

export function permissionsOf(settings: Settings): Permissions {
  const { permission_mode: mode } = settings;
  // An allow rule has no wildcard for servers, so `mcp__*` becomes one rule for each.
  const allowed = (settings.allowed_tools ?? []).flatMap((entry) =>
    entry === 'mcp__*' ? serversOf(settings).map((server) => `mcp__${server}`) : entry,
  );
  const lists = { offered: offeredTools(settings), deny: denials(settings) };
  if (mode) return { ...lists, mode, allow: mode === 'plan' ? [] : allowed.filter(acceptsNativeTool) };
  if (!allowed.some((entry) => isPartial(entry, settings))) return { ...lists, mode: 'bypassPermissions', allow: [] };
  // `dontAsk` approves what the list names, and refuses the rest without asking.
  return { ...lists, mode: 'dontAsk', allow: nativeTools(tools, allowed) };
}
