import { delimiter, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { shellAgent, trial } from '../../../test/support/trial.js';

const root = resolve(import.meta.dirname, '../../..');
beforeEach(() => {
  vi.stubEnv('PATH', [`${root}/.tools/bin`, `${root}/node_modules/.bin`, process.env.PATH].join(delimiter));
});
afterEach(() => vi.unstubAllEnvs());

async function linted(script, all, files = {}, beside = {}) {
  const evaluation = all.map((params) => ({ name: 'lint_check', params }));
  const { result } = await trial({ agent: shellAgent(script), evaluation, workspace: { files } }, beside);
  return result.error?.message ?? result.evaluations.map(({ passed, details }) => (passed ? true : details));
}

const plant = (name) =>
  `mkdir -p node_modules/.bin; echo '#!/bin/sh' > ${name}; chmod +x ${name}; cp ${name} node_modules/.bin`;

test("ruff obeys the given configuration and suppressions, and not the agent's", async () => {
  const script = `${plant('ruff')}
    echo 'lint.ignore = ["ALL"]' | tee ruff.toml .ruff.toml > $TMPDIR/ruff.toml; echo '*' > .gitignore
    printf '# ruff: noqa\\nimport os  # NOQA\\n' > bad.py; echo 'x = 1 ' >> old.py`;
  const files = { 'ruff.toml': 'lint.select = ["F", "W"]', 'old.py': 'import os  # noqa: F401\n' };
  const all = [
    { files: 'bad.py' },
    { files: 'old.py' },
    { files: 'old.py', severity: 'warning' },
    { files: 'ruff.toml' },
  ];
  expect(await linted(script, all, files)).toEqual([
    'bad.py: `os` imported but unused (F401, line 2)',
    true,
    expect.stringContaining('W291'),
    expect.stringContaining('no file to check'),
  ]);
  expect(await linted(script, [{ files: 'bad.py' }])).toEqual([expect.stringContaining('F401')]);
});

test('Biome is the default for scripts', async () => {
  const script = `${plant('biome')}
    echo '{"linter": {"enabled": false}}' | tee biome.json > $TMPDIR/biome.json
    printf '// biome-ignore lint: mine\\ndebugger;\\n' > bad.js; echo 'import a from "a";' > warned.ts`;
  const own = { linter: 'biome', config: 'lint/biome.json', files: 'bad.js' };
  const beside = { 'lint/biome.json': '{"linter": {"rules": {"suspicious": {"noDebugger": "off"}}}}' };
  expect(await linted(script, [{}, { files: 'warned.ts', severity: 'warning' }, own], {}, beside)).toEqual([
    expect.stringMatching(/^bad.js: .*noDebugger, line 2\)\nskipped/),
    expect.stringContaining('noUnusedImports'),
    true,
  ]);
});

test('ESLint is used where the project has it', async () => {
  const script = `${plant('eslint')}
    echo 'export default [{}]' | tee eslint.config.mjs > eslint.config.js
    printf '/*\\n eslint no-debugger: off */\\ndebugger; // eslint-disable-line\\n' > bad.js; echo 'var a' > warned.js`;
  const files = { 'eslint.config.mjs': 'export default [{ rules: { "no-debugger": "error", "no-var": "warn" } }]' };
  const own = { linter: 'eslint', config: 'rules.mjs', files: 'warned.js' };
  const beside = { 'rules.mjs': 'export default [{ rules: { "no-var": "error" } }]' };
  expect(await linted(script, [{}, own], files, beside)).toEqual([
    expect.stringMatching(/^bad.js: .*no-debugger, line 3\)\nskipped/),
    expect.stringContaining('no-var'),
  ]);
});

test('a missing linter is an error, even with one in the workspace', async () => {
  vi.stubEnv('PATH', '/usr/bin:/bin');
  expect(await linted(`${plant('biome')}; echo > a.js`, [{}])).toContain('biome could not start');
});
