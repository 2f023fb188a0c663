import { chmodSync } from 'node:fs';
import { scriptedModel } from '@bench/mock-model';
import { expect, test } from 'vitest';
import { AGENTS } from './support/agents.js';
import { project } from './support/project.js';
import { recordedPlugin } from './support/recorded.js';
import { trial } from './support/trial.js';

const SKILL = '---\nname: greet\ndescription: Greets.\n---\nSay hello.\n';

test.for(AGENTS)('the same reads get the same verdict on %s', async (harness) => {
  const files = ['docs/guide.md', 'src/core.js', 'tests/core.js', 'examples/one.js'];
  const root = project(Object.fromEntries(files.map((name) => [name, 'text\n'])));
  chmodSync(root, 0o755);
  const mock = [
    { tool: 'Skill', input: { name: 'greet' } },
    { tool: 'Read', input: { path: `${root}/docs/guide.md` } },
    { tool: 'Read', input: { path: `${root}/src/core.js` } },
    { tool: 'Read', input: { path: `${root}/src/missing.js` } },
    { tool: 'Grep', input: { pattern: 'text', path: `${root}/tests` } },
    { tool: 'Bash', input: { command: `cd ${root} && head examples/one.js` } },
    { say: 'done' },
  ];
  const { result } = await trial(
    { agent: { harness, plugins: ['skills'] }, profile: 'skills', policy: { root, observe: 'events' }, mock },
    { 'skills/greet/SKILL.md': SKILL },
    { plugins: [recordedPlugin(harness, 'reads', { root })], mockLlm: scriptedModel },
  );
  const found = (reads) => reads.map(({ category, path }) => `${category} ${path.slice(root.length + 1)}`);
  expect(result.policy).toMatchObject({
    validity: 'contaminated',
    opaque_shell_commands: [],
    reads_by_category: { docs: [`${root}/docs/guide.md`] },
    skills: { supplied: ['greet'], read: ['greet'] },
  });
  expect(found(result.policy.disallowed_reads)).toEqual([
    'source src/core.js',
    'tests tests',
    'tests tests/core.js',
    'examples examples/one.js',
  ]);
  expect(found(result.policy.attempted_reads)).toEqual(['source src/missing.js']);
});
