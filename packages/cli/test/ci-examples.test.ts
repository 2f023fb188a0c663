import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { elementsOf } from '../../report/test/formats/xml.js';
import { PAID, paidTask, SAY_YES, SPEND_A_DOLLAR } from './stored-run.js';

const EXAMPLES = [
  {
    name: 'github-actions.yml',
    checker: ['actionlint'],
    mistake: ['matrix.suite', 'matrix.suit'],
    scripts: ({ jobs }) => jobs.bench.steps.flatMap((step) => step.run?.split('\n') ?? []),
    reports: ['junit.xml', 'report.html', 'summary.md'],
  },
  {
    name: 'gitlab-ci.yml',
    checker: [join(ROOT, '.tools/check-jsonschema/bin/check-jsonschema'), '--builtin-schema', 'vendor.gitlab-ci'],
    mistake: ['junit:', 'junits:'],
    scripts: ({ bench }) => [...bench.before_script, ...bench.script, ...bench.after_script],
    reports: ['comparison.md', 'junit.xml', 'report.html', 'trials.csv'],
  },
];

describe.each(EXAMPLES)('examples/ci/$name', ({ name, checker: [program, ...flags], mistake, scripts, reports }) => {
  const text = readFileSync(join(ROOT, 'examples/ci', name), 'utf8');

  test('passes its checker, which catches a mistake', async () => {
    const cwd = project({ 'good.yml': text, 'bad.yml': text.replace(...mistake) });
    const check = (file) => execa(program, [...flags, file], { cwd, reject: false, all: true });
    const good = await check('good.yml');
    expect(good.exitCode, good.all).toBe(0);
    expect(await check('bad.yml')).toMatchObject({ exitCode: 1, all: expect.stringMatching(/"suit"|'junits'/) });
  });

  test('installs the tested version of its harness', () => {
    const [pinned] = readFileSync(join(ROOT, 'harnesses/claude-code/install.sh'), 'utf8').match(/@anthropic-ai\S+/);
    expect(scripts(parse(text))).toContain(`npm install --global ${pinned}`);
  });

  test('its bench commands fail the job for a regression, and leave the reports', async () => {
    const script = `${SPEND_A_DOLLAR}; test -z "$MODE" || ${SAY_YES}`;
    const cwd = project({
      ...PAID,
      'package.json': '{}',
      'node_modules/.bin/bench': `#!/bin/sh\nexec '${join(ROOT, 'scripts/bench')}' "$@"\n`,
      'tasks/a.task.yaml': { ...paidTask('a', script), suite: 'bugfix' },
      'tasks/b.task.yaml': { ...paidTask('b', script), suite: 'bugfix' },
      'tasks/other.task.yaml': { ...paidTask('other', SAY_YES), suite: 'features' },
    });
    await bench(['run', '--results-dir', project()], { cwd, env: { MODE: 'pass' } });
    const env = {
      PATH: process.env.PATH,
      HOME: project(),
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
      SUITE: 'bugfix',
      GITHUB_STEP_SUMMARY: 'reports/summary.md',
    };
    const commands = scripts(parse(text)).filter((line) => / bench /.test(line));
    for (const command of commands) {
      const { exitCode, stderr } = await execa('sh', ['-c', command], { cwd, env, extendEnv: false, reject: false });
      expect(exitCode, stderr).toBe(command.includes('bench run') ? 1 : 0);
    }
    expect(readdirSync(join(cwd, 'reports')).sort()).toEqual(reports);
    const [root] = elementsOf(readFileSync(join(cwd, 'reports/junit.xml'), 'utf8'), 'testsuites');
    expect(root.attributes).toMatchObject({ tests: '2', failures: '2', errors: '0' });
  });
});
