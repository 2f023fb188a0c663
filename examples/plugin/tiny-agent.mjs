#!/usr/bin/env node
// Stands for your own agent. It knows nothing of bench: a prompt on stdin, flags, and JSON lines on stdout.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

const TOOLS = {
  view: { takes: ['path'], run: ({ path }) => readFileSync(path, 'utf8') },
  save: { takes: ['path', 'content'], run: ({ path, content }) => writeFileSync(path, content) ?? 'Saved.' },
  shell: {
    takes: ['command'],
    run: ({ command }) => spawnSync(command, { shell: true, encoding: 'utf8' }).output.join(''),
  },
};

const { values: flags } = parseArgs({
  options: {
    version: { type: 'boolean' },
    model: { type: 'string' },
    tools: { type: 'string', default: Object.keys(TOOLS).join(',') },
    'system-file': { type: 'string', multiple: true, default: [] },
  },
});
const enabled = flags.tools.split(',').filter(Boolean);
const print = (event) => console.log(JSON.stringify(event));

function declaration(name) {
  const { takes } = TOOLS[name];
  const properties = Object.fromEntries(takes.map((key) => [key, { type: 'string' }]));
  return { type: 'function', function: { name, parameters: { type: 'object', properties, required: takes } } };
}

function use({ name, arguments: input }) {
  if (!enabled.includes(name)) return { status: 'refused', output: `There is no tool named ${name}.` };
  try {
    return { status: 'completed', output: TOOLS[name].run(JSON.parse(input)) };
  } catch (error) {
    return { status: 'error', output: error.message };
  }
}

async function work(prompt) {
  const { OPENAI_BASE_URL = 'https://api.openai.com/v1', OPENAI_API_KEY, TINY_HEADERS = '{}' } = process.env;
  const system = ['You are a coding agent.', ...flags['system-file'].map((file) => readFileSync(file, 'utf8'))];
  const messages = [
    { role: 'system', content: system.join('\n') },
    { role: 'user', content: prompt },
  ];
  const tools = enabled.length > 0 ? enabled.map(declaration) : undefined;
  for (;;) {
    const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        authorization: `Bearer ${OPENAI_API_KEY}`,
        ...JSON.parse(TINY_HEADERS),
      },
      body: JSON.stringify({ model: flags.model, messages, tools }),
    });
    if (!response.ok) return print({ event: 'error', status: response.status, message: await response.text() });
    const { choices, usage } = await response.json();
    const { message } = choices[0];
    messages.push(message);
    print({ event: 'reply', text: message.content, usage });
    if (!message.tool_calls?.length) return;
    for (const { id, function: call } of message.tool_calls) {
      const result = use(call);
      print({ event: 'tool', id, name: call.name, input: call.arguments, ...result });
      messages.push({ role: 'tool', tool_call_id: id, content: result.output });
    }
  }
}

if (flags.version) console.log('1.0.0');
else await work(await text(process.stdin));
