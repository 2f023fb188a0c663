import { expect, test } from 'vitest';
import { refusalsBy } from '../packages/core/src/plan/checks/refusals.js';
import release1 from './fixtures/release-1-plugin.mjs';
import { agentHarness } from './support/agents.js';
import { trial } from './support/trial.js';

const [echo] = release1.harnesses;
const brief = {
  ...release1,
  harnesses: [{ ...echo, contract: { system_prompt: 'enforced', system_prompt_mode: 'append' } }],
};

test.each([
  ['spells out the whole contract of release 1', release1],
  ['leaves out each cell that it does not claim', brief],
])('a plugin that %s runs, and is refused what it does not claim', async (_, plugin) => {
  const run = (agent) => trial({ agent: { harness: 'echo', ...agent } }, {}, { plugins: [plugin] });

  const { result } = await run({ system_prompt: 'done' });
  expect(result).toMatchObject({ outcome: 'passed', provenance: { contract: echo.contract } });
  await expect(run({ model: 'any' })).rejects.toThrow('does not enforce model');
});

test.each([
  [{ variant: 'ultra' }, ['variant']],
  [{ variant: 'max' }, []],
  [{ login_file: 'auth.json', endpoint: { url: 'http://127.0.0.1:1' } }, ['login_file']],
  [{ login_file: 'auth.json' }, []],
  [{ model: 'openai/gpt-5.5' }, ['model']],
])("with %j, Codex's restrictions refuse %j", (settings, keys) => {
  const refusals = refusalsBy(agentHarness('codex'), { options: {}, ...settings }, { mock: false, prompt: '' });
  expect(refusals.map(({ key }) => key)).toEqual(keys);
});
