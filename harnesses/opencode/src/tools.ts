import { NO_TOOLS, type ToolNameMap, type ToolTarget } from '@bench/core/spi';

export const tools: ToolNameMap = {
  ...NO_TOOLS,
  Agent: ['task'],
  Bash: ['bash'],
  // Newer GPT models are offered apply_patch in place of both write and edit.
  Edit: ['edit', 'apply_patch'],
  Glob: ['glob'],
  Grep: ['grep'],
  Read: ['read'],
  Skill: ['skill'],
  Task: ['task'],
  TodoWrite: ['todowrite'],
  WebFetch: ['webfetch'],
  WebSearch: ['websearch'],
  Write: ['write', 'apply_patch'],
};

export function mcpToolName(server: string, tool: string): string {
  return `${server}_${tool}`.replace(/[^\w-]/g, '_');
}

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm;

/** What a call is about. The input is the model's, so any argument may be missing or of another type. */
export function targetOf(tool: string, input: Record<string, unknown>): ToolTarget {
  const text = (key: string): string | undefined => {
    const value = input[key];
    return typeof value === 'string' && value !== '' ? value : undefined;
  };
  switch (tool) {
    case 'read':
    case 'write':
    case 'edit': {
      const path = text('filePath');
      return path === undefined ? {} : { paths: [path] };
    }
    case 'apply_patch': {
      const headers = [...(text('patchText') ?? '').matchAll(PATCHED_FILE)];
      return { paths: [...new Set(headers.map(([, path = '']) => path.trim()))] };
    }
    case 'glob':
      return { paths: [text('path') ?? '.'], glob: text('pattern') };
    case 'grep':
      return { paths: [text('path') ?? '.'], glob: text('include') };
    case 'bash':
      return { command: text('command'), cwd: text('workdir') };
    case 'skill':
      return { skill: text('name') };
    default:
      return {};
  }
}
