import { resolve } from 'node:path';
import { type MockDialect, type MockToolStep, type NativeCall, parseMcpTool } from '@bench/core/spi';
import { mcpToolName } from './tools.js';

function call(step: MockToolStep, { workspace }: { workspace: string }): NativeCall | undefined {
  switch (step.tool) {
    case 'Read':
      return { name: 'read', input: { filePath: resolve(workspace, step.input.path) } };
    case 'Write':
      return { name: 'write', input: { filePath: resolve(workspace, step.input.path), content: step.input.content } };
    case 'Edit': {
      const { path, old: oldString, new: newString } = step.input;
      return { name: 'edit', input: { filePath: resolve(workspace, path), oldString, newString } };
    }
    case 'Bash':
    case 'Glob':
    case 'Grep':
    case 'Skill':
    case 'WebFetch':
      return { name: step.tool.toLowerCase(), input: step.input };
    case 'Agent':
    case 'Task':
      return { name: 'task', input: { description: 'Subtask', prompt: step.input.prompt, subagent_type: 'general' } };
    default: {
      const mcp = parseMcpTool(step.tool);
      return mcp && { name: mcpToolName(mcp.server, mcp.tool), input: step.input };
    }
  }
}

// OpenCode chooses its system prompt and editing tools by the model's id. This one gets the defaults.
export const mock: MockDialect = { wire: 'openai-chat', model: 'bench/scripted', call };
