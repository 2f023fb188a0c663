import { NO_TOOLS, type ToolNameMap } from '@bench/core/spi';

/** In each list: the protocol's `kind` where one fits, then Gemini CLI's names, then OpenCode's. */
export const tools: ToolNameMap = {
  ...NO_TOOLS,
  Agent: ['invoke_agent', 'task'],
  Bash: ['execute', 'run_shell_command', 'bash'],
  Edit: ['edit', 'replace', 'apply_patch'],
  Glob: ['glob', 'list_directory'],
  Grep: ['search', 'grep_search', 'grep'],
  Read: ['read', 'read_file', 'read_many_files'],
  Skill: ['activate_skill', 'skill'],
  Task: ['invoke_agent', 'task'],
  TodoWrite: ['write_todos', 'todowrite'],
  WebFetch: ['fetch', 'web_fetch', 'webfetch'],
  WebSearch: ['google_web_search', 'websearch'],
  Write: ['write_file', 'write'],
};
