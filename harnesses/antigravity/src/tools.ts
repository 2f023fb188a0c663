import {
  type AgentSettings,
  NO_TOOLS,
  nativeTools,
  permittedTools,
  type ToolNameMap,
  type ToolTarget,
  z,
} from '@bench/core/spi';

/** By the SDK's names. There is no skill tool: the system prompt lists skills, and the agent reads their files. */
export const tools: ToolNameMap = {
  ...NO_TOOLS,
  Agent: ['invoke_subagent'],
  Task: ['invoke_subagent'],
  Bash: ['run_command'],
  Edit: ['edit_file'],
  Glob: ['find_file', 'list_directory'],
  Grep: ['search_directory'],
  Read: ['view_file'],
  WebFetch: ['read_url_content'],
  WebSearch: ['search_web'],
  Write: ['create_file'],
};

/** The model knows these tools by other names than the SDK does. */
const SDK_NAMES = new Map([
  ['find_by_name', 'find_file'],
  ['grep_search', 'search_directory'],
  ['list_dir', 'list_directory'],
  ['replace_file_content', 'edit_file'],
  ['write_to_file', 'create_file'],
]);

export const sdkName = (modelName: string): string => SDK_NAMES.get(modelName) ?? modelName;

export const mcpToolName = (server: string, tool: string): string => `mcp_${server}_${tool}`;

const ALL = [...new Set(Object.values(tools).flat()), 'generate_image', 'schedule'];
const READ_ONLY = nativeTools(tools, ['Agent', 'Glob', 'Grep', 'Read', 'WebFetch', 'WebSearch']);

export function isRestricted({ allowed_tools, disallowed_tools, permission_mode }: AgentSettings): boolean {
  return Boolean(allowed_tools ?? disallowed_tools) || permission_mode === 'plan';
}

/**
 * The tools that the agent gets, possibly none. It starts from all of them, though the SDK leaves its search tools off
 * unless named: otherwise an allowlist or plan mode would add tools that an unrestricted arm lacks.
 */
export function enabledTools(settings: AgentSettings): string[] {
  // A workflow starts subagents of its own choosing, which no restriction would reach.
  if (!isRestricted(settings)) return [...ALL, 'run_workflow'];
  return permittedTools(tools, settings, settings.permission_mode === 'plan' ? READ_ONLY : ALL);
}

/** A model may send malformed arguments, and the call must still be recorded. */
const text = z.string().optional().catch(undefined);
const argumentsSchema = z.object({
  file_path: text,
  directory_path: text,
  query: text,
  command_line: text,
  working_dir: text,
  Includes: z.array(z.string()).catch([]),
});

function skillAt(path: string, folders: readonly string[]): string | undefined {
  const [, folder = '', name] = /^(.*)\/([^/]+)\/SKILL\.md$/.exec(path) ?? [];
  return folders.includes(folder) ? name : undefined;
}

/** `args` holds the step's arguments and, where they are known, the model's. */
export function targetOf(name: string, args: object, skillFolders: readonly string[]): ToolTarget | undefined {
  const { file_path, directory_path, query, command_line, working_dir, Includes } = argumentsSchema.parse(args);
  const folder = [directory_path || '.'];
  switch (name) {
    case 'run_command':
      return { command: command_line, cwd: working_dir };
    case 'view_file':
      return file_path ? { paths: [file_path], skill: skillAt(file_path, skillFolders) } : undefined;
    case 'create_file':
    case 'edit_file':
      return file_path ? { paths: [file_path] } : undefined;
    case 'search_directory':
      return { paths: folder, glob: Includes.length === 1 ? Includes[0] : undefined };
    case 'find_file':
      return { paths: folder, glob: query };
    case 'list_directory':
      return { paths: folder };
    default:
      return undefined;
  }
}
