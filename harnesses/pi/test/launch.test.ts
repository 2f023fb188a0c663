import { describe, expect, test } from 'vitest';
import { refusalsBy } from '../../../packages/core/src/plan/checks/refusals.js';
import pi from '../src/index.js';

const [harness] = pi.harnesses;
const agent = (settings) => ({ harness: 'pi', model: 'local/m1', options: {}, ...settings });
const launch = (settings, context = {}) =>
  harness.launch({ prompt: 'Go.', workspace: '/workspace', home: '/h', settings: agent(settings), ...context });
const endpoint = { url: 'http://127.0.0.1:1/v1', apiKey: 'dummy-secret', headers: {}, scripted: false };

describe('launch', () => {
  test.each([
    [{}, 'bash,edit,find,ls,grep,read,write'],
    [{ permission_mode: 'bypassPermissions' }, 'bash,edit,find,ls,grep,read,write'],
    [{ permission_mode: 'plan' }, 'read,grep,find,ls'],
    [{ permission_mode: 'plan', allowed_tools: ['Read', 'Write'] }, 'read'],
    [{ allowed_tools: ['Edit', 'Write'], disallowed_tools: ['Write'] }, 'edit'],
    [{ permission_mode: 'plan', allowed_tools: ['Bash'] }, undefined],
    [{ allowed_tools: ['WebFetch'] }, undefined],
  ])('%j gives the tools %s', (settings, tools) => {
    const { args } = launch(settings);
    expect(args.slice(-2)).toEqual(tools ? ['--tools', tools] : ['--no-context-files', '--no-tools']);
  });

  test('the key is in the environment alone, and no text is in the arguments', () => {
    const { env, ...rest } = launch({ system_prompt: 'Be brief.' }, { endpoint });
    expect(env).toMatchObject({ BENCH_ENDPOINT_KEY: 'dummy-secret', PI_OFFLINE: '1', PI_TELEMETRY: '0' });
    expect(JSON.stringify(rest)).not.toContain('dummy-secret');
    expect(rest.args.join(' ')).not.toMatch(/Go\.|Be brief/);
  });

  test('a header is escaped, so that Pi neither runs nor expands it', () => {
    const { files } = launch({}, { endpoint: { ...endpoint, headers: { tag: '!echo $HOME!' } } });
    expect(JSON.parse(files['.pi/agent/models.json']).providers.local.headers).toEqual({ tag: '$!echo $$HOME!' });
  });

  test('a known provider behind an endpoint keeps its own API and catalogue', () => {
    const { files, args } = launch({ model: 'openrouter/vendor/m1' }, { endpoint });
    expect(args.join(' ')).toContain('--provider openrouter --model vendor/m1');
    expect(JSON.parse(files['.pi/agent/models.json']).providers).toEqual({
      openrouter: { baseUrl: endpoint.url, apiKey: '$BENCH_ENDPOINT_KEY', headers: {} },
    });
  });
});

test.each([
  [{ model: undefined }, ['model'], []],
  [{ model: 'sonnet' }, ['model'], []],
  [{ model: 'openai/gpt-5:high' }, ['model'], []],
  [{ model: 'ollama/qwen:7b', variant: 'max' }, [], []],
  [{ variant: 'High' }, ['variant'], ['variant']],
  [{ plugins: ['/s'], allowed_tools: ['Read'] }, [], []],
  [{ plugins: ['/s'], allowed_tools: ['Skill', 'Write'] }, ['plugins'], ['plugins']],
  [{ plugins: ['/s'], permission_mode: 'plan', disallowed_tools: ['Read'] }, ['plugins'], ['plugins']],
  [{ plugins: ['/s'], disallowed_tools: ['Skill'] }, ['disallowed_tools'], ['disallowed_tools']],
  [{ endpoint: { url: endpoint.url }, login_file: '/auth.json' }, ['login_file'], ['login_file']],
])('%j is refused at %j, and under the scripted model at %j', (settings, real, scripted) => {
  const keys = (mock) => refusalsBy(harness, agent(settings), { mock }).map(({ key }) => key);
  expect([keys(false), keys(true)]).toEqual([real, scripted]);
});

test("only the model's own provider has its key passed", () => {
  expect(harness.keyVariables(agent({ model: 'openrouter/openai/gpt-5' }))).toEqual(['OPENROUTER_API_KEY']);
  expect(harness.keyVariables(agent({ model: 'constructor/m1' }))).toEqual([]);
  expect(harness.keyVariables(agent({ model: 'openai/gpt-5', endpoint: { url: endpoint.url } }))).toEqual([]);
});
