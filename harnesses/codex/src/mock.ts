import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type MockDialect, type NativeCall, parseMcpTool } from '@bench/core/spi';
import { quote } from 'shlex';
import { SKILL_FOLDERS } from './project.js';
import { mcpToolName } from './tools.js';

const HOUR_MS = 3_600_000;

/** The long yield time keeps Codex from asking the model for the next step before this call has finished. */
function script(source: string): NativeCall {
  return { name: 'exec', input: `// @exec: {"yield_time_ms": ${HOUR_MS}}\n${source}` };
}

function shell(cmd: string): NativeCall {
  return script(`let run = await tools.exec_command(${JSON.stringify({ cmd })});
text(run.output);
while (run.session_id) text((run = await tools.write_stdin({ session_id: run.session_id })).output);`);
}

function addFile(path: string, content: string): NativeCall {
  const lines = content.split('\n').slice(0, -1);
  const patch = ['*** Begin Patch', `*** Add File: ${path}`, ...lines.map((line) => `+${line}`), '*** End Patch'];
  return script(`await tools.apply_patch(${JSON.stringify(patch.join('\n'))});`);
}

/** A patch holds whole lines that end in a line feed. The shell writes anything else. */
function write(path: string, content: string): NativeCall {
  if (content.endsWith('\n') && !content.includes('\r')) return addFile(path, content);
  return shell(`mkdir -p -- "$(dirname -- ${quote(path)})" && printf %s ${quote(content)} > ${quote(path)}`);
}

/** Through the shell, because a patch cannot name part of a line. The dot keeps the file's last line feeds. */
function edit(path: string, old: string, replacement: string): NativeCall {
  const file = quote(path);
  return shell(
    `old=${quote(old)}; all=$(cat -- ${file} && echo .) && all=\${all%.} && [[ $all == *"$old"* ]] && ` +
      `printf %s "\${all%%"$old"*}" ${quote(replacement)} "\${all#*"$old"}" > ${file}`,
  );
}

function delegate(message: string): NativeCall {
  const task_name = `task_${createHash('sha256').update(message).digest('hex').slice(0, 8)}`;
  return {
    name: 'collaboration.spawn_agent',
    input: { task_name, message, fork_turns: 'none' },
    next: { name: 'collaboration.wait_agent', input: { timeout_ms: HOUR_MS } },
  };
}

export const mock: MockDialect = {
  wire: 'openai-responses',
  // Codex picks its tools by the model's name. This one calls them from JavaScript, as its default does.
  model: 'gpt-6-sol',
  call(step, { skillsDir }) {
    switch (step.tool) {
      case 'Bash':
        return shell(step.input.command);
      case 'Read':
        return shell(`cat -- ${quote(step.input.path)}`);
      case 'Write':
        return write(step.input.path, step.input.content);
      case 'Edit':
        return edit(step.input.path, step.input.old, step.input.new);
      case 'Glob':
        return shell(`rg --files --glob ${quote(step.input.pattern)} -- ${quote(step.input.path ?? '.')}`);
      case 'Grep':
        return shell(`rg --line-number -- ${quote(step.input.pattern)} ${quote(step.input.path ?? '.')}`);
      case 'Skill': {
        // In an arm without skills the read fails, as a call for a missing skill does on other harnesses.
        const folders = [...(skillsDir ? [skillsDir] : []), ...SKILL_FOLDERS];
        const reads = folders.map((folder) => `cat -- ${quote(join(folder, step.input.name, 'SKILL.md'))}`);
        return shell(reads.join(' 2>/dev/null || '));
      }
      case 'Agent':
      case 'Task':
        return delegate(step.input.prompt);
      default: {
        const mcp = parseMcpTool(step.tool);
        return mcp && script(`text(await tools.${mcpToolName(mcp.server, mcp.tool)}(${JSON.stringify(step.input)}));`);
      }
    }
  },
};
