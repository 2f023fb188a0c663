// An agent that can keep every cell of a contract. It takes its settings as JSON on stdin, and prints SPI events.
import { exec } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const config = await json(process.stdin);
const print = (event) => console.log(JSON.stringify(event));
process.on('SIGINT', () => config.deaf || process.exit(0));

const TOOLS = {
  Read: ({ path }) => readFileSync(path, 'utf8'),
  Write: ({ path, content }) => writeFileSync(path, content),
  Edit: ({ path, old, new: text }) => writeFileSync(path, readFileSync(path, 'utf8').replace(old, text)),
  Bash: ({ command }) => new Promise((resolve) => exec(command, (_, stdout) => resolve(stdout))),
  Skill: ({ name }) => readFileSync(`${config.skillsDir}/${name}/SKILL.md`, 'utf8'),
  Agent: ({ prompt }) => converse({ ...config, ...config.forSubagent, prompt, subagent: 'helper' }),
};

async function converse({ prompt, system, model, effort, url, headers, offered, runnable, subagent }) {
  const tools = offered.map((name) => ({ function: { name } }));
  const messages = [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ];
  for (;;) {
    const body = JSON.stringify({ model, reasoning_effort: effort, messages, tools });
    // Not `fetch`, which takes longer to load than all the rest takes to run.
    const [response] = await once(
      request(`${url}/chat/completions`, { method: 'POST', headers }).end(body),
      'response',
    );
    const { statusCode: status } = response;
    const { choices, usage } = await json(response);
    if (status !== 200) return print({ type: 'fault', source: 'provider', status, message: 'Refused.' });
    const { message } = choices[0];
    const cache_read = usage.prompt_tokens_details.cached_tokens;
    const reasoning = usage.completion_tokens_details.reasoning_tokens;
    const [input, output] = [usage.prompt_tokens - cache_read, usage.completion_tokens - reasoning];
    print({ type: 'step', subagent });
    print({ type: 'usage', tokens: { input, cache_read, cache_write: 0, output, reasoning }, costUsd: 0.01, subagent });
    if (!message.tool_calls) return print({ type: 'text', text: message.content, subagent });

    const [{ id, function: call }] = message.tool_calls;
    const allowed = runnable.includes(call.name);
    print({ type: 'tool_start', id, name: call.name, input: call.arguments, subagent });
    const content = String(allowed && (await TOOLS[call.name](JSON.parse(call.arguments))));
    print({ type: 'tool_end', id, status: allowed ? 'completed' : 'refused', output: content });
    messages.push(message, { role: 'tool', content });
  }
}

await converse(config);
