import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTrial } from '@bench/core';
import { EMPTY_CONTRACT, NO_TOOLS, z } from '@bench/core/spi';
import command from '../../harnesses/command/src/index.js';
import none from '../../harnesses/none/src/index.js';
import { project } from './project.js';

/** A harness whose agent is a shell script that prints SPI events as JSON lines. */
export const eventsPlugin = {
  name: 'events',
  spiVersion: 1,
  harnesses: [
    {
      name: 'events',
      contract: { ...EMPTY_CONTRACT, model: 'enforced', reports_steps: true, reports_usage: true },
      tools: { ...NO_TOOLS, Bash: ['sh'], Read: ['view'] },
      options: z.strictObject({ script: z.string() }),
      program: () => ({ command: 'sh', install: 'install a shell' }),
      launch: ({ settings, prompt }) => ({ args: ['-c', settings.options.script], stdin: prompt }),
      decoder: () => ({ line: (text) => [JSON.parse(text)] }),
    },
  ],
};

/** A harness whose agent is a shell that runs each message as a command. What that prints is its answer. */
export const chatPlugin = {
  name: 'chat',
  spiVersion: 1,
  harnesses: [
    {
      name: 'chat',
      contract: { follow_ups: 'enforced', mcp_servers: 'enforced', allowed_tools: 'enforced', reports_steps: true },
      tools: NO_TOOLS,
      options: z.strictObject({}),
      program: () => ({ command: 'sh', install: 'install a shell' }),
      launch: ({ prompt, mcpServers = [] }) => ({
        args: ['-c', 'while read -r message; do echo STEP; eval "$message" </dev/null; echo END; done'],
        env: Object.fromEntries(mcpServers.map(({ name, url }) => [`MCP_${name}`, url])),
        stdin: `${prompt}\n`,
        holdStdin: true,
      }),
      decoder: () => ({
        line: (text) => [/^(STEP|END)$/.test(text) ? { type: text.toLowerCase() } : { type: 'text', text }],
        wholeMessages: true,
        followUp: (message) => `${message}\n`,
      }),
    },
  ],
};

export const chatAgent = { harness: 'chat' };

export const shellAgent = (script) => ({ harness: 'command', options: { run: ['sh', '-c', script] } });

export function eventsAgent(events, after = '') {
  const lines = events.map((event) => (typeof event === 'string' ? event : JSON.stringify(event)));
  return { harness: 'events', options: { script: `cat <<'END'\n${lines.join('\n')}\nEND\n${after}` } };
}

/** Runs one task, written inline with the files beside it, and gives its result with its evidence. */
export async function trial(task, files = {}, { plugins = [], ...options } = {}) {
  const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
  const taskDir = project({ 'task.yaml': { id: 'sample', prompt: 'Work.', evaluation, ...task }, ...files });
  const [resultsDir, workspacesDir] = [project(), project()];
  const result = await runTrial({
    task: join(taskDir, 'task.yaml'),
    plugins: [command, none, eventsPlugin, chatPlugin, ...plugins],
    resultsDir,
    workspacesDir,
    ...options,
  });
  const dir = join(resultsDir, readdirSync(resultsDir)[0], 'trials', result.task_id, 'default/1');
  const read = (name) => readFileSync(join(dir, name), 'utf8');
  const events = () =>
    read('events.jsonl')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { result, dir, taskDir, workspacesDir, read, events };
}
