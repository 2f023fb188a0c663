import { expect, test } from 'vitest';
import { refusalsBy } from '../../../packages/core/src/plan/checks/refusals.js';
import plugin from '../src/index.js';

const rule = 'Bash(git status:*)';

test.each([
  [{ allowed_tools: [rule], permission_mode: 'bypassPermissions' }, /approves every call/],
  [{ allowed_tools: [rule], permission_mode: 'acceptEdits' }, /touch and rm/],
  [{ allowed_tools: [rule], permission_mode: 'plan' }, /approves no call/],
  [{ allowed_tools: [rule, 'Bash'] }, /all of Bash/],
  [{ allowed_tools: ['Bash(*)'] }, /singles out no call/],
  [{ allowed_tools: ['Read(src/**)'] }, /only rules for/],
  [{ disallowed_tools: ['Write(a.txt)'] }, /rules of Edit govern Write/],
  [{ allowed_tools: ['Read'], plugins: ['/skills'] }, /needs Skill/],
  [{ endpoint: { url: 'http://127.0.0.1/v1/' } }, /v1\/v1/],
  [{ model: 'openai/gpt-5' }, /cannot reach/],
  [{ variant: 'minimal' }, /no variant/],
])('%j is refused', (settings, reason) => {
  const messages = refusalsBy(plugin.harnesses[0], { ...settings, options: {} }, { mock: false }).map(
    ({ message }) => message,
  );
  expect(messages).toEqual([expect.stringMatching(reason)]);
});
