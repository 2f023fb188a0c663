// The least agent that calls a model: it runs each shell command that the model sends, until the model answers.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const say = (event) => console.log(JSON.stringify(event));
const messages = [{ role: 'user', content: readFileSync(0, 'utf8') }];
const headers = { authorization: `Bearer ${process.env.OPENAI_API_KEY}` };

for (;;) {
  const body = JSON.stringify({ model: process.argv[3], messages });
  const response = await fetch(`${process.argv[2]}/chat/completions`, { method: 'POST', headers, body });
  const text = await response.text();
  if (!response.ok) {
    say({ type: 'fault', source: 'provider', status: response.status, message: text });
    break;
  }
  const deltas = [...text.matchAll(/^data: (\{.*)/gm)].map(([, data]) => JSON.parse(data).choices[0]?.delta ?? {});
  const content = deltas.map((delta) => delta.content ?? delta.tool_calls?.[0].function.arguments ?? '').join('');
  say({ type: 'step' });
  if (!deltas.some((delta) => delta.tool_calls)) {
    say({ type: 'text', text: content });
    break;
  }
  const [id, { command }] = [String(messages.length), JSON.parse(content)];
  say({ type: 'tool_start', id, name: 'sh', input: { command }, target: { command } });
  const output = spawnSync('bash', ['-c', command], { encoding: 'utf8' }).stdout;
  say({ type: 'tool_end', id, status: 'completed', output });
  messages.push({ role: 'assistant', content }, { role: 'tool', content: output });
}
