import { CANONICAL_TOOL_NAMES } from '@bench/core/spi';

/** A permission rule, such as `Bash(git status:*)`. */
export interface Rule {
  tool: string;
  pattern: string;
}

export function parseRule(entry: string): Rule | undefined {
  const [, tool, pattern] = /^(\w+)\((.*)\)$/.exec(entry) ?? [];
  return tool && pattern !== undefined && CANONICAL_TOOL_NAMES.some((name) => name === tool)
    ? { tool, pattern }
    : undefined;
}

export function acceptsNativeTool(entry: string): boolean {
  return parseRule(entry) !== undefined;
}
