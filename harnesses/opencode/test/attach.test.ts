import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { trial } from '../../../test/support/trial.js';
import { OpenCodeDecoder } from '../src/decode.js';
import plugin from '../src/index.js';

const attach = 'http://127.0.0.1:1';
const files = { 'skills/greet/SKILL.md': '---\nname: greet\ndescription: Greets\n---\n', 'auth.json': '{}' };

const problemsOf = (agent) =>
  trial({ agent: { harness: 'opencode', options: { attach }, ...agent } }, files, { plugins: [plugin] }).then(
    () => [],
    (error) => error.problems,
  );

test.for([
  { system_prompt: 'Be brief.' },
  { plugins: ['skills'] },
  { permission_mode: 'plan' },
  { allowed_tools: ['Read'] },
  { disallowed_tools: ['Bash'] },
  { endpoint: { url: attach } },
  { login_file: 'auth.json' },
  { env: ['MY_TOKEN'] },
  { variant: 'high' },
  { model: 'no-provider' },
])('%j is refused when attached', async (agent) => {
  expect(await problemsOf(agent)).toMatchObject([{ kind: 'contract', key: `agent.${Object.keys(agent)[0]}` }]);
});

test.for([
  ['localhost:4096', /such as http:/],
  ['127.0.0.1:4096', /such as http:/],
  ['http://me:hunter2@127.0.0.1:1', /set OPENCODE_SERVER_PASSWORD/],
  [`${attach}/?directory=x`, /such as http:/],
])('the address %j is refused', async ([address, fix]) => {
  const problems = await problemsOf({ options: { attach: address } });
  expect(problems).toMatchObject([{ key: 'agent.options.attach', fix: expect.stringMatching(fix) }]);
  expect(JSON.stringify(problems)).not.toContain('hunter2');
});

test('`--attach` plans without a model, a password or a warning, and never with the scripted model', async () => {
  const evaluation = [{ name: 'answer_contains', params: { text: 'done' } }];
  const cwd = project({ 'task.yaml': { id: 'sample', prompt: 'Work.', evaluation, mock: [{ say: 'done' }] } });
  const args = ['.', '--harness', 'opencode', '--attach', attach];

  const planned = await bench(['plan', ...args], { cwd });
  expect(planned).toMatchObject({ exitCode: 0, stderr: '' });

  const scripted = await bench(['run', ...args, '--mock-llm'], { cwd });
  expect(scripted.exitCode).toBe(2);
  expect(scripted.stderr).toContain('an attached server calls its own provider');
});

test('usage has a gap until the client has accounted for every model call', () => {
  const decoder = new OpenCodeDecoder();
  decoder.line('{"type":"server","version":"1.19.5"}');
  expect(decoder.end()).toEqual([{ type: 'usage', tokens: null }]);
  decoder.line('{"type":"accounted"}');
  expect(decoder.end()).toEqual([]);
});
