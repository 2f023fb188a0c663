import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { furtherCase } from '../../../test/support/cases.js';
import { Link, project, ROOT } from '../../../test/support/project.js';
import { coordinator, lasting, runAway, task } from './transfer-support.js';

async function bothWays(cwd, options) {
  const from = await coordinator(cwd, { mock: true, ...options });
  const there = await runAway(from);
  expect(there.map(lasting)).toEqual((await from.runHere()).map(lasting));
  return there.map(({ result }) => result.error?.message ?? result.outcome);
}

function example(name) {
  const cwd = project();
  cpSync(join(ROOT, 'examples', name), cwd, { recursive: true });
  return cwd;
}

furtherCase('the product example, with its server, stores, profile and bundle', async () => {
  const defines = ['agent.harness=pi', 'profile=skills', 'instruction_bundle=bundle.yaml'];
  expect(await bothWays(example('product'), { defines, server: { start: true } })).toEqual(['passed', 'passed']);
});

test('an example task on a harness that root must not run', async () => {
  const defines = ['agent.harness=claude-code'];
  expect(await bothWays(example('tasks/bugfix/median'), { defines })).toEqual(['passed']);
});

test('a skill arrives with what its links lead to', async () => {
  const cwd = project({
    'notes.md': 'Shared notes',
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy up.',
    'skills/tidy/notes.md': new Link('../../notes.md'),
    'a/task.yaml': task({
      agent: { harness: 'pi', plugins: ['../skills'] },
      mock: [{ tool: 'Bash', input: { command: 'cat ~/.bench/skills/tidy/notes.md > seen' } }, { say: 'ok' }],
      evaluation: [{ name: 'command', params: { run: ['grep', 'Shared', 'seen'] } }],
    }),
  });
  expect(await bothWays(cwd)).toEqual(['passed']);
});

test('a worker runs prepare itself, with the script and the hook that the defaults name', async () => {
  const cwd = project({
    'bench.yaml': { defaults: { prepare: { run: ['sh', '{{task_dir}}/../install.sh'] }, setup: 'hook.mjs' } },
    'install.sh': 'touch installed ~/cached',
    'hook.mjs': "import fs from 'node:fs'; export default () => fs.renameSync('installed', 'seeded');",
    'a/task.yaml': task({
      agent: { harness: 'none' },
      evaluation: [{ name: 'command', params: { run: ['sh', '-c', 'ls seeded ~/cached'] } }],
    }),
  });
  expect(await bothWays(cwd)).toEqual(['passed']);
});
