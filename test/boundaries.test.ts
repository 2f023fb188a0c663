import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { AGENTS } from './support/agents.js';
import { Link, project, ROOT } from './support/project.js';

/** Whether code, less its comments, holds a harness's name. A short name must be a whole word. */
function namesHarness(source) {
  const { code } = transformSync(source, { loader: 'ts', minifyWhitespace: true });
  return AGENTS.some((name) =>
    (name.length > 3 ? new RegExp(name.replace('-', '.?'), 'i') : new RegExp(`\\b${name}\\b`)).test(code),
  );
}

test('core, runner and report name no agent harness', () => {
  const naming = [...AGENTS.map((name) => `f('${name}')`), 'export const isCodex = true;', 'f({ opencode: 1 })'];
  expect(naming.filter(namesHarness)).toEqual(naming);
  expect(namesHarness("export const pipe = Math.PI + 'api'; // as in codex")).toBe(false);

  const files = globSync('packages/{core,runner,report}/src/**/*.ts', { cwd: ROOT });
  expect(files.length).toBeGreaterThan(300);
  expect(files.filter((file) => namesHarness(readFileSync(join(ROOT, file), 'utf8')))).toEqual([]);
});

const CORE = 'packages/core/src';
const EMPTY = 'export type A = 1;';

/** Runs the import check on a small workspace that has these files too. */
function check(files) {
  const entries = ['index', 'spi', 'records', 'plan', 'trial'];
  const exports = Object.fromEntries(
    entries.map((name) => [name === 'index' ? '.' : `./${name}`, `./src/entries/${name}.ts`]),
  );
  const cwd = project({
    ...Object.fromEntries(entries.map((name) => [`${CORE}/entries/${name}.ts`, EMPTY])),
    ...Object.fromEntries(['spec', 'plan', 'host'].map((layer) => [`${CORE}/${layer}/${layer}.ts`, EMPTY])),
    'packages/core/package.json': JSON.stringify({ name: '@bench/core', exports }),
    'harnesses/one/package.json': JSON.stringify({ name: '@bench/harness-one', main: 'src/index.ts' }),
    'harnesses/one/src/index.ts': EMPTY,
    'node_modules/@bench/core': new Link('../../packages/core'),
    'node_modules/@bench/harness-one': new Link('../../harnesses/one'),
    ...files,
  });
  return execa(join(ROOT, 'node_modules/.bin/tsx'), [join(ROOT, 'scripts/lint/imports.ts')], { cwd, reject: false });
}

test('imports that go the right way pass', async () => {
  const { stdout, exitCode } = await check({
    [`${CORE}/plan/a.ts`]: "import type { A } from '../spec/spec.js';",
    [`${CORE}/trial/a.ts`]: "import '../host/host.js';",
    'harnesses/one/src/a.ts': "import '@bench/core/spi';",
    'packages/report/src/a.ts': "import '@bench/core/records';",
    'packages/cli/src/a.ts': "import '@bench/harness-one';",
  });
  expect([stdout, exitCode]).toEqual([expect.stringContaining('run one way'), 0]);
});

test('each import that goes the wrong way is named', async () => {
  const wrong = [
    ['layer-spec', `${CORE}/spec/a.ts`, "import type { A } from '../plan/plan.js';"],
    ['layer-plan', `${CORE}/plan/a.ts`, "await import('../host/host.js');"],
    ['in-a-layer', `${CORE}/stray.ts`, "import './spec/spec.js';"],
    ['stage-without-host', `${CORE}/stages/a.ts`, "import type { A } from '../host/host.js';"],
    ['narrow-entries', `${CORE}/entries/records.ts`, "export * from '../plan/plan.js';"],
    ['reports-read-records', 'packages/report/src/b.ts', "import '@bench/core/trial';"],
    ['core-alone', `${CORE}/trial/a.ts`, "import '@bench/harness-one';"],
    ['only-cli-names-harnesses', 'packages/runner/src/a.ts', "await import('@bench/harness-one');"],
    ['only-cli-names-harnesses', 'packages/report/src/a.ts', "export * from '../../../harnesses/one/src/index.js';"],
    ['gateway-alone', 'packages/gateway/src/a.ts', "import '@bench/core/spi';"],
    ['by-package-name', 'packages/cli/src/a.ts', "import '../../core/src/plan/plan.js';"],
    ['harness-uses-spi', 'harnesses/one/src/core.ts', "import '@bench/core';"],
    ['harness-uses-spi', 'harnesses/one/src/plan.ts', "import '@bench/core/plan';"],
    ['harness-uses-spi', 'harnesses/one/src/relative.ts', "import '../../../packages/core/src/spec/spec.js';"],
    ['no-cycle', 'packages/queue/src/a.ts', "import './b.js';"],
  ];
  const files = Object.fromEntries(wrong.map(([, file, text]) => [file, text]));
  const { stdout, exitCode } = await check({ ...files, 'packages/queue/src/b.ts': "import './a.js';" });
  for (const [rule, file] of wrong) expect(stdout).toContain(`${rule}: ${file}`);
  expect(exitCode).toBe(1);
});

test('folders in a circle fail, at any depth, though no file is in one', async () => {
  const { stdout, exitCode } = await check({
    'packages/cli/src/main.ts': "import './commands/run.js';",
    'packages/cli/src/commands/run.ts': "import type { A } from '../flags.js';",
    'packages/cli/src/flags.ts': EMPTY,
    'packages/queue/src/a/in/x.ts': "import '../../b/in/y.js';",
    'packages/queue/src/b/out/x.ts': "import '../../a/out/y.js';",
    'packages/queue/src/b/in/y.ts': EMPTY,
    'packages/queue/src/a/out/y.ts': EMPTY,
  });
  expect(stdout.match(/no-folder-cycle/g)).toHaveLength(2);
  expect(stdout).toContain('packages/cli/src/commands/run.ts → packages/cli/src/flags.ts');
  expect(stdout).toContain('packages/queue/src/b/out/x.ts → packages/queue/src/a/out/y.ts');
  expect(exitCode).toBe(1);
});
