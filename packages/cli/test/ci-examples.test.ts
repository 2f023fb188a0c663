import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, ROOT } from '../../../test/support/project.js';

const EXAMPLES = [
  {
    name: 'github-actions.yml',
    checker: ['actionlint'],
    mistake: ['matrix.suite', 'matrix.suit'],
    scripts: ({ jobs }) => jobs.bench.steps.flatMap((step) => step.run?.split('\n') ?? []),
  },
  {
    name: 'gitlab-ci.yml',
    checker: [join(ROOT, '.tools/check-jsonschema/bin/check-jsonschema'), '--builtin-schema', 'vendor.gitlab-ci'],
    mistake: ['junit:', 'junits:'],
    scripts: ({ bench }) => [...bench.before_script, ...bench.script, ...bench.after_script],
  },
];

describe.each(EXAMPLES)('examples/ci/$name', ({ name, checker: [program, ...flags], mistake, scripts }) => {
  const text = readFileSync(join(ROOT, 'examples/ci', name), 'utf8');

  test('passes its checker, which catches a mistake', async () => {
    const cwd = project({ 'good.yml': text, 'bad.yml': text.replace(...mistake) });
    const check = (file) => execa(program, [...flags, file], { cwd, reject: false, all: true });
    const good = await check('good.yml');
    expect(good.exitCode, good.all).toBe(0);
    expect(await check('bad.yml')).toMatchObject({ exitCode: 1, all: expect.stringMatching(/"suit"|'junits'/) });
  });

  test('installs the tested version of its harness', () => {
    const [pinned] = readFileSync(join(ROOT, 'scripts/install/harnesses.sh'), 'utf8').match(/@anthropic-ai\S+/);
    expect(scripts(parse(text))).toContain(`npm install --global ${pinned}`);
  });
});
