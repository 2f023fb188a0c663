import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { Link, project } from '../../../test/support/project.js';
import { repository } from '../../core/test/repository.js';

const skill = (name) =>
  `---\nname: ${name}\ndescription: >\n  Helps with ${name} & more.\n---\nHow to do the ${name} well.\n`;
const FILES = {
  'AGENTS.md': 'Keep each function short.\n<!-- a note -->\nWrite "tests" first.\n',
  'CLAUDE.md': new Link('AGENTS.md'),
  'GEMINI.md': 'Something else entirely.\n',
  'src/AGENTS.md': 'Indent this folder with tabs.\n',
  'skills/tidy/SKILL.md': skill('tidy'),
  'skills/ship/SKILL.md': skill('ship'),
  '.agents/skills': new Link('../skills'),
  'node_modules/x/AGENTS.md': 'Not ours.\n',
};
const task = (workspace) => ({
  id: 'a',
  prompt: 'Go.',
  workspace,
  agent: { harness: 'pi' },
  evaluation: [{ name: 'answer_contains', params: { text: 'Done' } }],
  mock: [{ tool: 'Bash', input: { command: 'cat src/AGENTS.md skills/tidy/SKILL.md' } }, { say: 'Done.' }],
});
const under = (folder) =>
  Object.fromEntries(Object.entries(FILES).map(([path, content]) => [`${folder}/${path}`, content]));

test.each(['template', 'git'])(
  "plan names the files of a %s workspace that an arm's harness will not load",
  async (kind) => {
    const arms = [
      { id: 'own' },
      { id: 'off', agent: { project_config: false }, workspace: { remove: ['src', 'skills/ship'] } },
      { id: 'other', workspace: { files: { 'AGENTS.override.md': 'This wins.' }, remove: ['GEMINI.md', 'src'] } },
    ];
    const workspace = kind === 'git' ? { git: { repo: repository(FILES).repo } } : { template: 'w' };
    const cwd = project({
      'a.task.yaml': task(workspace),
      ...under('w'),
      'e.yaml': { id: 'e', tasks: ['a.task.yaml'], arms },
    });
    const { stdout, stderr } = await bench(['plan', '-e', 'e.yaml', '--mock-llm'], { cwd });
    expect(stdout.match(/^Arm .* will not load .*/gm), stderr).toEqual([
      'Arm own will not load GEMINI.md, src/AGENTS.md.',
      'Arm off will not load .agents/skills/tidy/SKILL.md, AGENTS.md, CLAUDE.md, GEMINI.md.',
      'Arm other will not load AGENTS.md, CLAUDE.md.',
    ]);
  },
);

test('the summary says what each arm was given, and goes by the requests to call two arms the same', async () => {
  const hook = `import { writeFileSync } from 'node:fs';
    export default ({ workspace, trial }) => { if (trial.arm === 'hooked') writeFileSync(workspace + '/AGENTS.override.md', 'Planted by the hook.'); };`;
  const arms = [{ id: 'own' }, { id: 'hooked' }, { id: 'twin', sandbox: 'none', workspace: { remove: ['GEMINI.md'] } }];
  const cwd = project({
    'a.task.yaml': { ...task({ template: 'w' }), setup: 'hook.mjs#default', sandbox: 'none' },
    'hook.mjs': hook,
    ...under('w'),
    'e.yaml': { id: 'e', tasks: ['a.task.yaml'], arms },
  });
  const { stdout, stderr } = await bench(['run', '-e', 'e.yaml', '--mock-llm', '--trials', '1'], { cwd });
  const lines = stdout.split('\n').map((line) => line.replace(/ {2,}/g, ' | '));
  expect(lines, stderr).toEqual(
    expect.arrayContaining([
      'given to the model | own | hooked | twin',
      'file AGENTS.md | 1/1 | 0/1 | 1/1',
      'file AGENTS.override.md | - | 1/1 | -',
      'file GEMINI.md | 0/1 | 0/1 | -',
      'file src/AGENTS.md | 1/1 | 1/1 | 1/1',
      'skill tidy | 1/1, used in 1 | 1/1, used in 1 | 1/1, used in 1',
      'skill ship | 1/1, used in 0 | 1/1, used in 0 | 1/1, used in 0',
    ]),
  );
  expect(stdout.match(/Arms \S+ and \S+ sent the model the same/g)).toEqual([
    'Arms own and twin sent the model the same',
  ]);
  expect(stdout).not.toContain('node_modules');
});
