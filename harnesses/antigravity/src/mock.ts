import { join, resolve } from 'node:path';
import { type MockDialect, type NativeCall, parseMcpTool } from '@bench/core/spi';
import { mcpToolName } from './tools.js';

const LAST_LINE = 1_000_000;
/** A command that outlasts this wait goes to the background, and the script would run ahead of it. */
const WAIT_MS = 600_000;

const call = (name: string, input: object): NativeCall => ({
  name,
  input: { ...input, toolAction: 'Following the script', toolSummary: 'Scripted step' },
});

export const mock: MockDialect = {
  wire: 'gemini',
  model: 'scripted-model',
  call(step, { workspace, skillsDir }) {
    const absolute = (path = '.') => resolve(workspace, path);
    switch (step.tool) {
      case 'Read':
        return call('view_file', { AbsolutePath: absolute(step.input.path) });
      case 'Write':
        return call('write_to_file', {
          TargetFile: absolute(step.input.path),
          CodeContent: step.input.content,
          Overwrite: true,
          Description: 'Scripted write',
        });
      case 'Edit':
        return call('replace_file_content', {
          TargetFile: absolute(step.input.path),
          TargetContent: step.input.old,
          ReplacementContent: step.input.new,
          StartLine: 1,
          EndLine: LAST_LINE,
          AllowMultiple: false,
          Instruction: 'Scripted edit',
          Description: 'Scripted edit',
        });
      case 'Bash':
        return call('run_command', { CommandLine: step.input.command, Cwd: workspace, WaitMsBeforeAsync: WAIT_MS });
      case 'Glob':
        return call('find_by_name', { SearchDirectory: absolute(step.input.path), Pattern: step.input.pattern });
      case 'Grep':
        return call('grep_search', {
          SearchPath: absolute(step.input.path),
          Query: step.input.pattern,
          IsRegex: true,
          MatchPerLine: true,
        });
      case 'Skill': {
        // In an arm without skills the read fails, as a call for a missing skill does on other harnesses.
        const folder = skillsDir ?? join(workspace, '.agents/skills');
        return call('view_file', { AbsolutePath: join(folder, step.input.name, 'SKILL.md') });
      }
      case 'WebFetch':
        return call('read_url_content', { Url: step.input.url });
      case 'Agent':
      case 'Task':
        return call('invoke_subagent', {
          Subagents: [{ TypeName: 'self', Role: 'Helper', Prompt: step.input.prompt }],
        });
      default: {
        const mcp = parseMcpTool(step.tool);
        return mcp && { name: mcpToolName(mcp.server, mcp.tool), input: step.input };
      }
    }
  },
};
