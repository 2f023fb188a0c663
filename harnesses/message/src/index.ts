import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type AgentEvent, type Harness, NO_TOOLS, type Plugin } from '@bench/core/spi';
import { type Options, optionsSchema, refuse } from './options.js';
import { lineSchema, type Request } from './protocol.js';

const REQUEST_FILE = 'request.json';

function decodeLine(text: string): AgentEvent[] {
  const line = lineSchema.parse(JSON.parse(text));
  if (line.type === 'reply') return [{ type: 'text', text: line.answer }, { type: 'end' }];
  if (line.type === 'taken') return [{ type: 'begun' }];
  return line.type === 'fault' ? [{ type: 'fault', source: 'environment', message: line.message }] : [];
}

const harness: Harness<Options> = {
  name: 'message',
  contract: {},
  tools: NO_TOOLS,
  options: optionsSchema,
  program: () => ({ command: process.execPath, install: 'install Node.js', remote: true }),
  refuse,
  launch({ settings: { options }, input, prompt, workspace, home, trial, mock = false }) {
    const packet = {
      intent: options.intent,
      payload: input ?? null,
      trial_id: trial.id,
      priority: options.priority,
      task_id: trial.taskId,
      arm: trial.arm,
      trial: trial.number,
      prompt,
      workspace,
      mock,
    };
    return {
      args: [createRequire(import.meta.url).resolve('#client'), join(home, REQUEST_FILE)],
      files: { [REQUEST_FILE]: JSON.stringify({ options, packet } satisfies Request) },
      stdin: '',
      holdStdin: true,
      stop: { stdin: 'stop\n' },
    };
  },
  decoder: () => ({ line: decodeLine }),
};

/** The `message` harness: the user's own BullMQ worker is the agent, and what it returns is the answer. */
const plugin: Plugin = { name: '@bench/harness-message', spiVersion: 1, harnesses: [harness] };

export default plugin;
