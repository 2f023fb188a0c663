import { join } from 'node:path';
import { type MockDialect, parseMcpTool } from '@bench/core/spi';
import { mcpToolName } from './tools.js';

export const mock: MockDialect = {
  wire: 'openai-chat',
  model: 'scripted/model',
  call(step, { workspace, skillsDir }) {
    switch (step.tool) {
      case 'Read':
      case 'Write':
      case 'Bash':
      case 'Grep':
        return { name: step.tool.toLowerCase(), input: step.input };
      case 'Edit': {
        const edits = [{ oldText: step.input.old, newText: step.input.new }];
        return { name: 'edit', input: { path: step.input.path, edits } };
      }
      case 'Glob':
        return { name: 'find', input: step.input };
      case 'Skill': {
        // In an arm without skills the read fails, as a call for a missing skill does on other harnesses.
        const folder = skillsDir ?? join(workspace, '.pi/skills');
        return { name: 'read', input: { path: join(folder, step.input.name, 'SKILL.md') } };
      }
      default: {
        const mcp = parseMcpTool(step.tool);
        return mcp && { name: mcpToolName(mcp.server, mcp.tool), input: step.input };
      }
    }
  },
};
