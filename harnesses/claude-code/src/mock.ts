import { resolve } from 'node:path';
import { type MockDialect, parseMcpTool } from '@bench/core/spi';
import { mcpToolName } from './tools.js';

export const mock: MockDialect = {
  wire: 'anthropic-messages',
  // Claude Code prices only the models that it knows, and this one has every effort level.
  model: 'claude-opus-4-7',
  call(step, { workspace }) {
    const name = step.tool;
    const file = (path: string) => ({ file_path: resolve(workspace, path) });
    switch (step.tool) {
      case 'Read':
        return { name, input: file(step.input.path) };
      case 'Write':
        return { name, input: { ...file(step.input.path), content: step.input.content } };
      case 'Edit':
        return { name, input: { ...file(step.input.path), old_string: step.input.old, new_string: step.input.new } };
      case 'Bash':
      case 'Glob':
      case 'Grep':
        return { name, input: step.input };
      case 'Skill':
        return { name, input: { skill: step.input.name } };
      case 'WebFetch':
        return { name, input: { url: step.input.url, prompt: 'What does the page say?' } };
      case 'Agent':
      case 'Task':
        return { name, input: { description: 'Scripted subagent', prompt: step.input.prompt } };
      default: {
        const mcp = parseMcpTool(name);
        return mcp && { name: mcpToolName(mcp.server, mcp.tool), input: step.input };
      }
    }
  },
};
