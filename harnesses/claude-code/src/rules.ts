import { CANONICAL_TOOL_NAMES } from '@bench/core/spi';

/** A permission rule, such as `Bash(git status:*)`. */
export interface Rule {
  tool: string;
  pattern: string;
}

/** `mcp__SERVER__TOOL`. A `*` stands for every server, or for every tool of one. */
interface McpName {
  server: string;
  tool: string;
}

export function parseRule(entry: string): Rule | undefined {
  const [, tool, pattern] = /^(\w+)\((.*)\)$/.exec(entry) ?? [];
  return tool && pattern !== undefined && CANONICAL_TOOL_NAMES.some((name) => name === tool)
    ? { tool, pattern }
    : undefined;
}

export function parseMcpName(entry: string): McpName | undefined {
  if (entry === 'mcp__*') return { server: '*', tool: '*' };
  const [, server, tool = '*'] = /^mcp__([\w-]+?)(?:__([\w-]+|\*))?$/.exec(entry) ?? [];
  return server ? { server, tool } : undefined;
}

export function acceptsNativeTool(entry: string): boolean {
  return (parseRule(entry) ?? parseMcpName(entry)) !== undefined;
}
