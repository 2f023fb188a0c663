import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { builtInPlugins } from '../packages/cli/src/plugins.js';
import { project, ROOT } from './support/project.js';

/** The files, among those given, in which the repository's lint rules find the message. */
async function flagged(files, message) {
  const rules = ['biome.json', '.gitignore', 'scripts/lint/no-harness-names.grit'];
  const cwd = project({ ...Object.fromEntries(rules.map((name) => [name, readFileSync(join(ROOT, name))])), ...files });
  const args = ['lint', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = await execa(join(ROOT, 'node_modules/.bin/biome'), args, { cwd, reject: false });
  const lines = stdout.split('\n').filter((line) => line.includes(message));
  return Object.keys(files).filter((name) => lines.some((line) => line.includes(`${name},`)));
}

test('core, runner and report cannot name an agent harness', async () => {
  const agents = builtInPlugins.flatMap((plugin) => plugin.harnesses ?? []).filter((harness) => harness.mock);
  const naming = {
    ...Object.fromEntries(agents.map(({ name }) => [`packages/core/src/${name}.ts`, `export const a = '${name}';`])),
    'packages/runner/src/a.ts': 'export const isCodex = true;',
    'packages/report/src/a.ts': 'export const a = { opencode: 1 };',
  };
  const innocent = {
    'packages/core/src/fine.ts': "export const pipe = Math.PI + 'api';",
    'packages/cli/src/a.ts': "export const a = 'codex';",
  };
  expect(await flagged({ ...naming, ...innocent }, 'name no harness')).toEqual(Object.keys(naming));
});

test('core, runner and report cannot import a harness', async () => {
  const files = {
    'packages/core/src/a.ts': "import '@bench/harness-command';",
    'packages/runner/src/a.ts': "await import('@bench/harness-none');",
    'packages/report/src/a.ts': "export * from '../../../harnesses/none/src/index.js';",
  };
  expect(await flagged(files, 'import no harness')).toEqual(Object.keys(files));
});

test('a harness can import the SPI, and nothing else of bench', async () => {
  const reaching = {
    'harnesses/a/src/core.ts': "import '@bench/core';",
    'harnesses/a/src/internal.ts': "import '@bench/core/internal';",
    'harnesses/a/src/relative.ts': "import '../../../packages/core/src/errors.js';",
  };
  const files = { ...reaching, 'harnesses/a/src/spi.ts': "import '@bench/core/spi';" };
  expect(await flagged(files, 'spi alone')).toEqual(Object.keys(reaching));
});
