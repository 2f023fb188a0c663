import { mcpTool, type ToolNameMap, type ToolTarget, z } from '@bench/core/spi';

/** The model is offered `Agent`, and a call that it names `Task` runs too. */
const SUBAGENT = ['Agent', 'Task'];

/** There is no ToolSearch, because bench has every tool listed in the request. */
export const tools: ToolNameMap = {
  Agent: SUBAGENT,
  Bash: ['Bash'],
  Edit: ['Edit'],
  Glob: ['Glob'],
  Grep: ['Grep'],
  NotebookEdit: ['NotebookEdit'],
  Read: ['Read'],
  Skill: ['Skill'],
  Task: SUBAGENT,
  TodoWrite: ['TodoWrite'],
  ToolSearch: [],
  WebFetch: ['WebFetch'],
  WebSearch: ['WebSearch'],
  Write: ['Write'],
};

export const mcpToolName = (server: string, tool: string): string => mcpTool(server, tool).replace(/[^\w-]/g, '_');

/** Claude Code takes skills as a plugin, and puts the plugin's name before theirs. */
export const SKILLS_PLUGIN = 'skills';

/** A model may send malformed arguments, and the call must still be recorded. */
const text = z.string().optional().catch(undefined);
const argumentsSchema = z
  .object({ file_path: text, notebook_path: text, path: text, command: text, pattern: text, glob: text, skill: text })
  .catch({});

export function targetOf(name: string, input: unknown): ToolTarget | undefined {
  const { file_path, notebook_path, path, command, pattern, glob, skill } = argumentsSchema.parse(input);
  switch (name) {
    case 'Bash':
    case 'Monitor':
      return { command };
    case 'Read':
    case 'Edit':
    case 'Write':
      return file_path ? { paths: [file_path] } : undefined;
    case 'NotebookEdit':
      return notebook_path ? { paths: [notebook_path] } : undefined;
    case 'Grep':
      return { paths: [path || '.'], glob };
    case 'Glob':
      return { paths: [path || '.'], glob: pattern };
    case 'Skill':
      return { skill: skill?.replace(new RegExp(`^/?(${SKILLS_PLUGIN}:)?`), '') };
    default:
      return undefined;
  }
}
