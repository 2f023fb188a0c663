import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { project, ROOT } from './support/project.js';

// Nine lines count here, and one in the file that nothing loads.
const MAIN = `// A comment, a type and a blank line are not lines.
type Word = string;

const words: Word[] = process.argv.slice(2);
function first(): void {
  words.push('a');
  words.push('b');
}
if (words.includes('first')) {
  first();
}
if (words.includes('second')) {
  words.push('c');
  words.push('d');
}
console.log(process.env.NODE_OPTIONS, process.env.BENCH_TEST_COVERAGE);
`;

const CONFIG = `export default { test: { globals: true, coverage: {
  enabled: true, include: ['packages/*/src/**'], reporter: ['json'], reportsDirectory: 'coverage/vitest',
} } };`;

test('the gate joins the runs of a build, counts what nothing loads, and wants more than 90%', async () => {
  const cwd = project({
    'packages/a/src/main.ts': MAIN,
    'packages/a/src/other.ts': 'export const other = 1;\n',
    'vitest.config.mjs': CONFIG,
    'nothing.test.js': "test('nothing', () => {});",
    'other.test.js': "test('other', () => import('./packages/a/src/other.ts'));",
  });
  const outfile = join(cwd, 'packages/a/dist/main.mjs');
  buildSync({ entryPoints: [join(cwd, 'packages/a/src/main.ts')], outfile, sourcemap: true });
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'scripts/coverage/record.cjs'))}`,
    BENCH_TEST_COVERAGE: join(cwd, 'coverage/cli'),
  };
  mkdirSync(env.BENCH_TEST_COVERAGE, { recursive: true });
  const vitest = (filter) => execa(join(ROOT, 'node_modules/.bin/vitest'), ['run', filter], { cwd });
  const built = (word) => execa(process.execPath, [outfile, word], { env });
  const report = () =>
    execa(join(ROOT, 'node_modules/.bin/tsx'), [join(ROOT, 'scripts/coverage/report.ts')], { cwd, reject: false });
  const ending = (exitCode, text) => ({ exitCode, stdout: expect.stringContaining(text) });

  await vitest('nothing');
  expect((await built('first')).stdout).toBe('undefined undefined');
  expect(await report()).toMatchObject(ending(1, '70.00% (7 of 10 lines in 2 files)'));
  await built('second');
  expect(await report()).toMatchObject(ending(1, '90.00%'));
  await vitest('other');
  expect(await report()).toMatchObject(ending(0, '100.00%'));
});
