import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { furtherCase } from './support/cases.js';
import { project, ROOT } from './support/project.js';

const linesOf = (text) => text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));

/** Types a page's commands into one shell, and looks for each output that it shows after the commands before it. */
async function follow(page) {
  const fences = new MarkdownIt().parse(readFileSync(join(ROOT, 'docs', page), 'utf8'), {});
  const blocks = fences.filter(({ type, info }) => type === 'fence' && ['sh', 'text'].includes(info));
  const script = blocks.map(({ info, content }) => (info === 'sh' ? content : 'echo SHOWN\n')).join('');
  const cwd = project();
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  const { all } = await execa('bash', ['-e', '-c', `bench() { "$BENCH" "$@"; }\nexec 2>&1\n${script}`], {
    cwd,
    env: { PATH: process.env.PATH, HOME: project(), BENCH: join(ROOT, 'scripts/bench') },
    extendEnv: false,
    all: true,
  });

  const shown = blocks.filter(({ info }) => info === 'text');
  const printed = all.split(/^SHOWN$/m);
  expect(shown).not.toEqual([]);
  for (const [index, { content }] of shown.entries())
    expect(linesOf(printed[index])).toEqual(expect.arrayContaining(linesOf(content).filter(Boolean)));
}

for (const page of ['tutorial.md', 'guides/own-agent.md', 'guides/public-tasks.md'])
  test(`the commands of ${page} print what it shows`, () => follow(page));

for (const page of ['guides/best-agent.md', 'guides/instructions.md', 'guides/ci-gate.md'])
  furtherCase(`the commands of ${page} print what it shows`, () => follow(page));
