import { expect, test } from 'vitest';
import { refusalsBy } from '../../../packages/core/src/plan/checks/refusals.js';
import { project } from '../../../test/support/project.js';
import plugin from '../src/index.js';

const [harness] = plugin.harnesses;
const agent = (settings) => ({ harness: 'antigravity', model: 'gemini-3.8-flash', options: {}, ...settings });
const request = (settings, prompt = 'Go.') =>
  JSON.parse(harness.launch({ prompt, workspace: '/workspace', settings: agent(settings) }).stdin);

test.each([
  [{ model: 'google/gemini-3.8-flash' }, 'Tab\tand\r\nlines.', []],
  [{ model: undefined }, 'Go.', ['needs a model']],
  [{ model: 'anthropic/claude-sonnet-4-6' }, 'Go.', ['Gemini API alone']],
  [{ model: 'team/alias', endpoint: { url: 'http://127.0.0.1:1' } }, 'Go.', []],
  [{ variant: 'xhigh' }, 'Go.', ['no variant']],
  [{ plugins: ['/skills'], allowed_tools: ['Skill'] }, 'Go.', ['Read or Bash']],
  [{ plugins: ['/skills'], disallowed_tools: ['Skill'] }, 'Go.', ['cannot deny Skill']],
  [{}, '\u001b[31mred', ['U+001B']],
  [{}, 'é'.repeat(95_501), ['191002 bytes']],
])('what is refused of %j (case %#)', (settings, prompt, reasons) => {
  const messages = refusalsBy(harness, agent(settings), { mock: false, prompt }).map(({ message }) => message);
  expect(messages).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
});

test('a prompt that grew too long after it was planned is not sent', () => {
  expect(() => request({}, 'x'.repeat(191_001))).toThrow('would cut this prompt');
});

test.each([
  [{ mcpServers: [{ name: 'docs', tools: ['search', 'look.up'] }] }, 'cannot offer mcp__docs__look.up'],
  [{ settings: agent({ project_config: false }) }, 'loads .agents/rules/text.md even under'],
])('what the SDK would silently make of %j is an error', (context, message) => {
  const workspace = project({ '.agents/rules/text.md': '---\ntrigger: glob\nglobs: "*.txt"\n---\nBe brief.' });
  expect(() => harness.launch({ prompt: 'Go.', workspace, settings: agent({}), ...context })).toThrow(message);
});

test('google/ is dropped from the name of a model', () => {
  expect(request({ model: 'google/gemini-3.8-flash' }).model).toBe('gemini-3.8-flash');
});

test('any restriction removes workflows, and an allowlist removes the tools outside the map', () => {
  expect(request({}).enabled_tools).toEqual(expect.arrayContaining(['run_workflow', 'schedule']));
  const denied = request({ disallowed_tools: ['Bash'] });
  expect(denied.confine_subagents).toBe(true);
  expect(denied.enabled_tools).toContain('schedule');
  expect(denied.enabled_tools).not.toContain('run_workflow');
  expect(request({ allowed_tools: ['Read', 'Write'], permission_mode: 'plan' }).enabled_tools).toEqual(['view_file']);
  expect(request({ allowed_tools: ['TodoWrite'] }).enabled_tools).toEqual([]);
});
