import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { benchJson, rewrite, stored, task } from './stored-run.js';

const PROMPT = 'Say yes to {{workspace_path}} and {{nothing}}.';
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const FILES = {
  'a.task.yaml': task('a', 'echo yes; find . -type f; echo more >> .agent/skills/kv/SKILL.md; true', {
    prompt: PROMPT,
    report: { required_fields: ['total'], success_assertions: { total: 'asserted-value' } },
  }),
  'bundle.yaml': { files: [{ source: 'skills/kv', destination: 'kv' }] },
  'skills/kv/SKILL.md': 'Use kv.\n',
  'ab.yaml': {
    id: 'ab',
    trials: 1,
    defaults: { instruction_bundle: 'bundle.yaml' },
    arms: [
      { id: 'alone', instruction_bundle: null },
      ...['none', 'skills', 'all'].map((profile) => ({ id: profile, profile })),
    ],
  },
};

function trialOf(runDir, arm) {
  const dir = join(runDir, 'trials/a', arm, '1');
  const read = (name) => readFileSync(join(dir, name), 'utf8');
  return { prompt: read('prompt.md'), patch: read('changes.patch'), result: stored(dir, 'result.json') };
}

test('each profile gets its layers before the same task, and only skills and all get the bundle', async () => {
  const cwd = project(FILES);
  const { runDir, exitCode, stderr } = await benchJson(['run', '-e', 'ab.yaml'], { cwd });
  expect(exitCode).toBe(0);
  expect(stderr).not.toContain('same settings');
  expect(trialOf(runDir, 'alone').prompt).toBe(PROMPT);
  for (const arm of ['none', 'skills', 'all']) {
    const { prompt, result, patch } = trialOf(runDir, arm);
    expect(prompt.endsWith(`\n\n${PROMPT}`)).toBe(true);
    expect(prompt.slice(0, -PROMPT.length)).not.toMatch(/\{\{|\n\n\n|undefined|asserted-value/);
    expect(prompt).toContain('- `total`');
    for (const text of [PROMPT, prompt]) expect(JSON.stringify(result.provenance)).toContain(sha256(text));
    for (const text of [prompt, result.answer]) expect(text.includes('.agent/skills/kv/SKILL.md')).toBe(arm !== 'none');
    expect(patch.includes(' Use kv.\n+more')).toBe(arm !== 'none');
  }
  expect(readFileSync(join(cwd, 'skills/kv/SKILL.md'), 'utf8')).toBe('Use kv.\n');
  expect((await benchJson(['regrade', runDir])).summary.regrade).toMatchObject({ regraded: 4, changed: [], left: [] });
});

test("a project's layers and variables are filled, and resume notices a change to them or to the bundle", async () => {
  const cwd = project({
    ...FILES,
    'bench.yaml': { prompts: { base: 'base.md', skills: 'skills.md' }, variables: { product: 'kv $&' } },
    'base.md': 'Run {{command_prefix}}.\n',
    'skills.md': 'It is {{product}}.\n',
    'a.task.yaml': task('a', 'echo yes; cat conf', {
      workspace: { files: { conf: '{{product}}' } },
      policy: { commands: [['node', "it's here.js"]] },
    }),
  });
  const flags = ['--instruction-profile', 'skills', '--instruction-bundle', 'bundle.yaml'];
  const { runDir } = await benchJson(['run', '--trials', '1', ...flags], { cwd });
  const { prompt, result } = trialOf(runDir, 'default');
  expect(prompt).toBe(`Run node 'it'"'"'s here.js'.\n\nIt is kv $&.\n\nSay yes.`);
  expect(result.answer).toContain('kv $&');
  expect((await benchJson(['plan', '--resume', runDir, ...flags], { cwd })).summary.pending_trials).toBe(0);

  rewrite(cwd, 'base.md', 'Other rules.');
  rewrite(cwd, 'skills/kv/SKILL.md', 'Other advice.');
  const { summary, exitCode } = await benchJson(['plan', '--resume', runDir]);
  expect(exitCode).toBe(2);
  expect(JSON.stringify(summary)).toContain('base prompt or profile fragment, instruction bundle');
});

test('plan warns of the profile skills with no skill', async () => {
  const arms = [
    { id: 'x', profile: 'none' },
    { id: 'z', profile: 'skills' },
  ];
  const cwd = project({ ...FILES, 'ab.yaml': { id: 'ab', arms } });
  const { warnings } = (await benchJson(['plan', '-e', 'ab.yaml'], { cwd })).summary;
  expect(warnings.filter((warning) => warning.startsWith('arm'))).toEqual([
    expect.stringContaining('arm z has the profile "skills", but no skill is supplied'),
  ]);
});
