import { createHash } from 'node:crypto';
import {
  type AgentSettings,
  mcpTool,
  NO_TOOLS,
  nativeTools,
  permittedTools,
  type ToolNameMap,
  type ToolTarget,
  z,
} from '@bench/core/spi';

/** Pi has no skill tool: it lists skills in the system prompt, and the agent reads their files. */
export const tools: ToolNameMap = {
  ...NO_TOOLS,
  Read: ['read'],
  Bash: ['bash'],
  Edit: ['edit'],
  Write: ['write'],
  Grep: ['grep'],
  Glob: ['find', 'ls'],
};

const READ_ONLY = nativeTools(tools, ['Read', 'Grep', 'Glob']);

/**
 * The tools that the agent gets, possibly none. It starts from all of them, though Pi leaves its search tools off
 * unless named: otherwise an allowlist or plan mode would add tools that an unrestricted arm lacks.
 */
export function enabledTools(settings: AgentSettings): string[] {
  return permittedTools(tools, settings, settings.permission_mode === 'plan' ? READ_ONLY : Object.values(tools).flat());
}

/** A model may send malformed arguments, and the call must still be recorded. */
const text = z.string().optional().catch(undefined);
const argumentsSchema = z.object({ path: text, command: text, pattern: text, glob: text }).catch({});

function skillAt(path: string, skillsDir: string | undefined): string | undefined {
  if (skillsDir === undefined || !path.startsWith(`${skillsDir}/`)) return undefined;
  return /^([^/]+)\/SKILL\.md$/.exec(path.slice(skillsDir.length + 1))?.[1];
}

export function targetOf(name: string, input: unknown, skillsDir?: string): ToolTarget | undefined {
  const { command, pattern, glob, ...rest } = argumentsSchema.parse(input);
  // Pi drops a leading @ from a path.
  const path = rest.path?.replace(/^@/, '');
  switch (name) {
    case 'bash':
      return { command };
    case 'read':
      return path ? { paths: [path], skill: skillAt(path, skillsDir) } : undefined;
    case 'edit':
    case 'write':
      return path ? { paths: [path] } : undefined;
    case 'grep':
      return { paths: [path || '.'], glob };
    case 'find':
      return { paths: [path || '.'], glob: pattern };
    case 'ls':
      return { paths: [path || '.'] };
    default:
      return undefined;
  }
}

const MAX_NAME_LENGTH = 64;

/** Pi offers the last three only for a server that has resources. */
export const MCP_TOOLS = ['mcp__*', 'list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'];

export function mcpToolName(server: string, tool: string): string {
  const name = mcpTool(server, tool).replace(/\W/g, '_');
  if (name.length <= MAX_NAME_LENGTH) return name;
  const suffix = `_${createHash('sha256').update(`${server}\0${tool}`).digest('hex').slice(0, 8)}`;
  return name.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
}
