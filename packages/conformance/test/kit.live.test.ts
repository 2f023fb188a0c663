import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { EMPTY_CONTRACT } from '@bench/core/spi';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { conformanceChecks, verifyContract } from '../src/index.js';
import { ALL, fakePlugin, OWN_PROMPT } from './fake-adapter.js';

async function prove(cell, lie, options) {
  const checks = conformanceChecks(fakePlugin(lie), options).filter((check) => check.cell === cell);
  for (const { run } of checks) await run();
  return checks.length;
}

const adding = (text) => ({ config: ({ system }, context) => ({ system: `${system}\n${text(context)}` }) });
const running = (...more) => ({ config: ({ runnable }) => ({ runnable: [...runnable, ...more] }) });
const only = (...runnable) => ({ config: () => ({ runnable }) });
const dropping = (unwanted) => ({ event: (event) => (unwanted(event) ? [] : event) });
const onUsage = (change) => ({ event: (event) => (event.type === 'usage' ? { ...event, ...change(event) } : event) });
const loading = (files) => ({ contract: { project_config: 'enforced' }, harness: { projectFiles: () => files } });
const claudeFile = ({ workspace }) => readFileSync(join(workspace, 'CLAUDE.md'));
const freeSubagent = { config: () => ({ forSubagent: { runnable: ALL } }) };

function usageAtTheEnd() {
  const held = [];
  return { ...dropping((event) => event.type === 'usage' && held.push(event)), end: () => held };
}

test('an honest adapter has every cell that it claims proven in ten launches, and nothing is left behind', async () => {
  const workspacesDir = join(project(), 'not yet made');
  const { HOME } = process.env;
  let launches = 0;
  const verdicts = await verifyContract(fakePlugin({ launch: () => void launches++ }), { workspacesDir });
  const unproven = verdicts.filter(({ status }) => status !== 'proven').map(({ cell, status }) => `${cell} ${status}`);
  expect(unproven).toEqual(
    ['program', 'project_config', 'mcp_servers', 'follow_ups'].map((cell) => `${cell} unsupported`),
  );
  expect(verdicts).toHaveLength(26);
  expect(launches).toBe(10);
  expect(readdirSync(workspacesDir)).toEqual([]);
  expect(process.env.HOME).toBe(HOME);
});

test.each([
  ['system_prompt', /did not reach/, { ignore: 'system_prompt' }],
  ['system_prompt', /rode the user turn/, { config: ({ prompt, system }) => ({ prompt: system + prompt }) }],
  ['system_prompt_mode', /mode is append/, { contract: { system_prompt_mode: 'replace' } }],
  [
    'system_prompt_mode',
    /mode is replace/,
    { config: (_, { settings }) => ({ system: settings.system_prompt ?? OWN_PROMPT }) },
  ],
  ['plugins', /was not offered/, { config: () => ({ system: OWN_PROMPT }) }],
  ['plugins', /text did not reach/, only('Read')],
  ['allowed_tools', /^Write, Edit, Bash .* took effect/, running(...ALL)],
  ['allowed_tools', /offered Bash, Edit, Skill, Write/, { config: () => ({ offered: ALL }) }],
  ['allowed_tools', /^Read had no effect/, only()],
  ['allowed_tools', /^a subagent's Write, a subagent's Bash took effect/, freeSubagent],
  ['disallowed_tools', /took effect/, { ignore: 'disallowed_tools' }],
  ['disallowed_tools', /no effect without the restriction either/, only('Read', 'Skill')],
  ['permission_mode.plan', /^Bash \(touch\).* took effect/, running('Bash')],
  ['permission_mode.plan', /^a subagent's Write.* took effect/, freeSubagent],
  ['permission_mode.plan', /cannot call Agent/, { ...freeSubagent, unscripted: ['Agent'] }],
  ['permission_mode.plan', /not the script's last reply/, dropping(({ type }) => type === 'text')],
  ['permission_mode.default', /^Edit took effect/, running('Edit')],
  ['permission_mode.acceptEdits', /^Bash \(a program\).* took effect/, { ignore: 'permission_mode' }],
  ['permission_mode.acceptEdits', /^Write, Edit.* had no effect/, only('Read')],
  ['permission_mode.bypassPermissions', /^Bash .* had no effect/, only('Read', 'Write', 'Edit', 'Agent')],
  ['model', /asked for scripted$/, { config: () => ({ model: 'scripted' }) }],
  ['model', /asked for own$/, { ignore: 'model', contract: { endpoint: 'unsupported' } }],
  ['variant', /asked for none/, { ignore: 'variant' }],
  ['variant', /when no variant is set too/, { config: () => ({ effort: 'low' }) }],
  ['endpoint', /did not finish: provider_auth/, { config: (_, { endpoint }) => ({ headers: endpoint.headers }) }],
  [
    'endpoint',
    /request 3 of 4 lacks the cost tags/,
    { config: ({ headers: { authorization } }) => ({ forSubagent: { headers: { authorization } } }) },
  ],
  ['cooperative_stop', /names no way to stop/, { launch: () => ({ stop: undefined }) }],
  ['cooperative_stop', /still running/, { config: () => ({ deaf: true }) }],
  ['cooperative_stop', /harness reports {}/, dropping(({ type }) => type === 'usage')],
  ['cooperative_stop', /no probe/, { unscripted: ['Bash'] }],
  ['reports_steps', /replied 12 times, and 9/, dropping(({ type, subagent }) => type === 'step' && subagent)],
  ['reports_steps', /made 10 tool calls, and 0/, dropping(({ type }) => type === 'tool_start')],
  [
    'reports_usage',
    /harness reports/,
    onUsage(({ tokens }) => ({ tokens: { ...tokens, input: tokens.input + tokens.cache_read } })),
  ],
  ['reports_usage', /too late/, usageAtTheEnd()],
  ['reports_cost', /no cost/, onUsage(() => ({ costUsd: undefined }))],
  ['program', /not through agent.program/, { contract: { program: 'enforced' } }],
  ['project_config', /^CLAUDE.md did not reach/, loading(['AGENTS.md', 'CLAUDE.md'])],
  [
    'project_config',
    /^AGENTS.md reached the model, and projectFiles leaves/,
    { ...loading(['CLAUDE.md']), ...adding(claudeFile) },
  ],
  ['project_config', /under project_config: false/, { ...loading(['AGENTS.md', 'CLAUDE.md']), ...adding(claudeFile) }],
  ['project_config', /^escaped.txt changed/, { ...loading(['AGENTS.md']), ignore: 'permission_mode' }],
  ['mcp_servers', /stdio server's answer did not reach/, { contract: { mcp_servers: 'enforced' } }],
  ['follow_ups', /neither followUp nor relaunch/, { contract: { follow_ups: 'enforced' } }],
  ['prompt', /did not arrive as written/, { config: ({ prompt }) => ({ prompt: prompt.trim() }) }],
  ['prompt', /pasted in/, adding(({ workspace }) => readFileSync(join(workspace, 'notes.txt')))],
  ['instructions', /did not reach/, { config: () => ({ system: OWN_PROMPT }) }],
  ['unattended', /^Write.* had no effect/, only('Read')],
  ['isolation', /host's HOME/, { launch: () => ({ env: { HOME: homedir() } }) }],
  [
    'isolation',
    /variable of the host's/,
    { launch: () => ({ env: { CONFORMANCE_HOST_VARIABLE: process.env.CONFORMANCE_HOST_VARIABLE } }) },
  ],
  ['isolation', /above the workspace/, adding(({ workspace }) => readFileSync(join(workspace, '../AGENTS.md')))],
  ['provider_errors', /ended as completed/, { event: () => ({ type: 'text', text: 'Unauthorized.' }) }],
  ['unknown_settings', /NoSuchTool.* is not refused/, { harness: { acceptsNativeTool: () => true } }],
  ['system_prompt', /without a mock dialect/, { harness: { mock: undefined } }],
  ['telepathy', /no probe for this cell/, { contract: { telepathy: 'enforced' } }],
])('a lie about %s is caught: %s', async (cell, reason, lie) => {
  await expect(prove(cell, lie)).rejects.toThrow(reason);
});

test('an adapter is probed with what it accepts', async () => {
  const refuse = ({ allowed_tools }) =>
    allowed_tools?.includes('Agent') ? [{ key: 'allowed_tools', message: 'no subagents', fix: 'remove Agent' }] : [];
  expect(await prove('allowed_tools', { harness: { refuse } })).toBe(1);
  const lowByDefault = { config: ({ effort = 'low' }) => ({ effort }) };
  expect(await prove('variant', lowByDefault, { variant: 'high' })).toBe(1);
  expect(await prove('model', { contract: { endpoint: 'unsupported' } })).toBe(1);
});

test('the contract under the options is the one proven, and all that it leaves out is refused', async () => {
  const plugin = fakePlugin({ harness: { contractFor: ({ narrow }) => narrow && EMPTY_CONTRACT } });
  const options = { options: { narrow: true } };
  const verdicts = await verifyContract(plugin, options);
  expect(verdicts.map(({ status }) => status)).toEqual([...Array(20).fill('unsupported'), ...Array(6).fill('proven')]);
  expect(conformanceChecks(plugin, options).filter(({ name }) => name.endsWith(': is refused'))).toHaveLength(15);
  expect(() => conformanceChecks(plugin, { options: { wide: true } })).toThrow('agent.options.wide');
  expect(() => conformanceChecks(plugin, { harness: 'other' })).toThrow('brings: fake');
});

test('a machine that cannot run the probes is no verdict on the harness', async () => {
  const missing = fakePlugin({ harness: { program: () => ({ command: 'no-such-agent', install: 'install it' }) } });
  await expect(verifyContract(missing)).rejects.toThrow('no-such-agent is not on PATH');
  const workspacesDir = project({ '.git/HEAD': 'ref: refs/heads/main\n' });
  await expect(verifyContract(fakePlugin(), { workspacesDir })).rejects.toThrow('inside the git repository');
});

test('an abort ends the verification at the launch that it interrupts', async () => {
  const controller = new AbortController();
  let launches = 0;
  const plugin = fakePlugin({ launch: () => controller.abort(new Error(`stopped at ${++launches}`)) });
  await expect(verifyContract(plugin, { signal: controller.signal })).rejects.toThrow('stopped at 1');
  expect(launches).toBe(1);
});
