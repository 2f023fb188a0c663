import { z } from 'zod';

/** An MCP tool as tasks and events name it, on every harness. */
export type McpToolName = `mcp__${string}__${string}`;

/** Two underscores divide a server's name from its tool's, so a server's name cannot hold them. */
const SERVER = '[a-zA-Z\\d-]+(?:_[a-zA-Z\\d-]+)*';
const TOOL = new RegExp(`^mcp__(${SERVER})__([\\w./-]+)$`);
const WHOLE_SERVER = new RegExp(`^mcp__(\\*|${SERVER})(?:__\\*)?$`);

export const mcpServerName = z.string().regex(new RegExp(`^${SERVER}$`), 'must be letters, digits, - and single _');

export const mcpToolSchema = z.string().regex(TOOL, { error: 'must be mcp__SERVER__TOOL', abort: true }) as z.ZodType<
  McpToolName,
  McpToolName
>;

export function mcpTool(server: string, tool: string): McpToolName {
  return `mcp__${server}__${tool}`;
}

/** The parts of `mcp__SERVER__TOOL`. Undefined for any other name. */
export function parseMcpTool(name: string): { server: string; tool: string } | undefined {
  const [, server, tool] = TOOL.exec(name) ?? [];
  return server && tool ? { server, tool } : undefined;
}

/** An entry of a tool list: one tool, `mcp__SERVER` or `mcp__*`. A part that stands for all is `*`. */
export function parseMcpEntry(entry: string): { server: string; tool: string } | undefined {
  const server = WHOLE_SERVER.exec(entry)?.[1];
  return server ? { server, tool: '*' } : parseMcpTool(entry);
}
