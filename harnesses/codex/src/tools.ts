import { mcpTool, NO_TOOLS, type ToolNameMap, type ToolTarget, z } from '@bench/core/spi';

/** Codex reads text, searches and loads skills through its shell. */
export const tools: ToolNameMap = {
  ...NO_TOOLS,
  Agent: ['spawn_agent', 'wait_agent'],
  Task: ['spawn_agent', 'wait_agent'],
  Bash: ['exec_command', 'write_stdin'],
  Edit: ['apply_patch'],
  Write: ['apply_patch'],
  Read: ['view_image'],
  ToolSearch: ['tool_search'],
  WebSearch: ['web_search'],
};

export function mcpToolName(server: string, tool: string): string {
  return mcpTool(server, tool).replace(/\W/g, '_');
}

/** A model may send malformed arguments, and the call must still be recorded. */
const text = z.string().optional().catch(undefined);
const changes = z
  .array(z.object({ path: z.string(), kind: z.object({ move_path: text }) }))
  .optional()
  .catch(undefined);
const argumentsSchema = z.object({ cmd: text, workdir: text, chars: text, path: text, changes }).catch({});

const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\S)/gm;

/** In the folder of `plugins`, or in one of the workspace's. */
const SKILL_FILE = /\.(?:bench|agents|codex)\/skills\/(?:[^\s/]+\/)*?([^/]+)\/SKILL\.md/;

export function targetOf(name: string, input: unknown): ToolTarget | undefined {
  const { cmd, workdir, chars, path, changes = [] } = argumentsSchema.parse(input);
  switch (name) {
    case 'exec_command':
      return { command: cmd, cwd: workdir, skill: SKILL_FILE.exec(cmd ?? '')?.[1] };
    case 'write_stdin':
      // What is typed at a running shell is a command too. With nothing typed, the call only waits.
      return { command: chars ?? '' };
    case 'apply_patch':
      return typeof input === 'string'
        ? { paths: [...input.matchAll(PATCHED_FILE)].flatMap(([, file]) => file ?? []) }
        : { paths: changes.flatMap(({ path, kind }) => (kind.move_path ? [path, kind.move_path] : path)) };
    case 'view_image':
      return path ? { paths: [path] } : undefined;
    default:
      return undefined;
  }
}
