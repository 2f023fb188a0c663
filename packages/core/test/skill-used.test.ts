import { expect, test } from 'vitest';
import { eventsAgent, shellAgent, trial } from '../../../test/support/trial.js';

test('a skill is used when the audit saw it read, and not when it was only listed', async () => {
  const call = (id, name, target) => [
    { type: 'tool_start', id, name, input: {}, target },
    { type: 'tool_end', id, status: 'completed', output: '' },
  ];
  const agent = eventsAgent([
    ...call('1', 'view', { paths: ['.agent/skills/read/SKILL.md'] }),
    ...call('2', 'sh', { command: 'ls .agent/skills/listed' }),
  ]);
  const files = { '.agent/skills/read/SKILL.md': 'a', '.agent/skills/listed/SKILL.md': 'b' };
  const all = [{}, { skill: 'read' }, { skill: 'listed' }, { skill: 'listed', used: false }];
  const evaluation = all.map((params) => ({ name: 'skill_used', params }));
  const { result } = await trial({ agent, workspace: { files }, evaluation });
  expect(result.error ?? result.evaluations.map(({ passed }) => passed)).toEqual([true, true, false, true]);
});

test('a harness whose reads cannot be seen is refused it', async () => {
  const task = { agent: shellAgent('true'), evaluation: [{ name: 'skill_used' }] };
  await expect(trial(task)).rejects.toThrow('does not report what it reads');
});
