import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';
import { loadProject } from '../src/plan/load/project.js';

const load = (text: string) => loadProject({ cwd: project({ '.env': text }), env: {} });

test.each([
  ['a title line', 'My settings\nBENCH_BUDGET_USD=5\nA_KEY=a b\n', 2],
  ['a title of one word and a colon', 'Settings:\r\nBENCH_BUDGET_USD=5\r\nKeys:\r\nA_KEY: a b\r\n', 2],
  ['colons', 'A_KEY: a b\nBENCH_BUDGET_USD: 5', 2],
  ['a BOM and CRLF', '\uFEFFBENCH_BUDGET_USD=5\r\nA_KEY=a b\r\n', 1],
  ['CR alone', 'A_KEY=a b\r\rBENCH_BUDGET_USD=5\r', 3],
  ['export and spaces', 'export BENCH_BUDGET_USD = 5 \n  export A_KEY=a b\n', 1],
  ['quotes and comments', `# The cap\nBENCH_BUDGET_USD="5" # dollars\nA_KEY='a b'\n`, 2],
])('.env is read with %s', (_name, text, line) => {
  expect(load(text)).toMatchObject({
    settings: { budget_usd: 5 },
    settingOrigins: { budget_usd: { line } },
    env: { A_KEY: 'a b' },
  });
});

test.each([
  ['BENCH_BUDGET_USD=sk-4f9a', '.env:1: budget_usd: must be a number\n'],
  ['BENCH_TIMEOUT_SECONDS=sk-4f9a', '.env:1: limits.timeout_seconds: must be a number\n'],
  ['BENCH_HARNESS=pi A_KEY=sk-4f9a', '.env:1: agent.harness: runs on into another variable\n'],
  ['BENCH_MODEL="m\nA_KEY=sk-4f9a"', '.env:1: agent.model: runs on into another variable\n'],
])('the error for %j quotes no value', (text, message) => {
  expect(() => load(text)).toThrow(message);
  expect(() => load(text)).not.toThrow('4f9a');
});

test('an unknown harness in .env is not quoted', async () => {
  const cwd = project({ '.env': 'BENCH_HARNESS=sk-4f9a', 'task.yaml': { id: 'a', prompt: 'Go.' } });
  const { stderr } = await bench(['plan'], { cwd });
  expect(stderr).toContain('.env:1: agent.harness: its value is not a known harness');
  expect(stderr).not.toContain('4f9a');
});

test('config prints no part of a key, however it was pasted into .env', async () => {
  const cwd = project({ '.env': 'A_KEY: sk-4f9a\nB_KEY=-----BEGIN KEY-----\nMIIE4f9aQg==\n-----END KEY-----\nC=\n' });
  const { stdout } = await bench(['config', '--json'], { cwd });
  expect(JSON.parse(stdout).variables.map(({ name }) => name)).toEqual(['A_KEY', 'B_KEY', 'C']);
  expect(stdout).not.toContain('4f9a');
});
