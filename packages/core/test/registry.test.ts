import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createRegistry } from '../src/plan/registry/registry.js';
import {
  BenchError,
  HarnessContractError,
  PluginError,
  resolutionError,
  TaskResolutionError,
} from '../src/system/errors.js';
import { fakes, plain } from './fake-harnesses.js';

const withHarness = (changes) => ({ harnesses: [{ ...plain, name: 'new', ...changes }] });

test('a registry holds just what it was given, and the built-in evaluators', () => {
  expect([...createRegistry([fakes]).harnesses.keys()]).toEqual(['plain', 'idle', 'full']);
  expect(createRegistry([]).harnesses.size).toBe(0);
  expect(createRegistry([]).evaluators.has('command')).toBe(true);
});

test.each([
  ['has no contract', withHarness({ contract: undefined })],
  ['permission_modes', withHarness({ contract: { ...plain.contract, permission_mode: 'enforced' } })],
  ['misses Grep', withHarness({ tools: { ...plain.tools, Grep: undefined } })],
  ['Task and Agent', withHarness({ tools: { ...plain.tools, Task: ['task'] } })],
  ['options schema that is not strict', withHarness({ options: z.object({}) })],
  ['no launch function', withHarness({ launch: undefined })],
  ['plugin "fakes" has that name', withHarness({ name: 'plain' })],
  ['params schema that is not strict', { evaluators: [{ name: 'e', params: z.looseObject({}), evaluate() {} }] }],
  ['is for SPI version 2', { spiVersion: 2 }],
  ['states no spiVersion', { spiVersion: undefined }],
])('registration refuses, naming the plugin: %s', (words, parts) => {
  const register = () => createRegistry([fakes, { name: 'mine', spiVersion: 1, ...parts }]);
  expect(register).toThrow(PluginError);
  expect(register).toThrow(new RegExp(`^Plugin "mine" [^]*${words}`));
});

test('errors are recognised across duplicate installs', async () => {
  vi.resetModules();
  const copy = await import('../src/system/errors.js');
  expect(copy.BenchError).not.toBe(BenchError);
  const error = copy.resolutionError([{ kind: 'contract', message: 'no' }]);
  const types = [HarnessContractError, TaskResolutionError, BenchError, PluginError];
  expect(types.map((type) => error instanceof type)).toEqual([true, true, true, false]);
});

test('an error lists every problem, and takes the highest exit code', () => {
  const place = { file: 'f', line: 2, key: 'k', layer: 'task', affects: ['a', 'b', 'c', 'd'] };
  const error = resolutionError([
    { kind: 'invalid', message: 'bad', fix: 'mend', ...place },
    { kind: 'security', message: 'out' },
  ]);
  expect(error.message).toBe(
    '2 problems:\n\nf:2: k: bad\n  set by: task\n  affects: a, b, c and 1 more\n  fix: mend\n\nout',
  );
  expect(error.exitCode).toBe(3);
});

test("a plugin's own error class matches its own errors alone", () => {
  class Mine extends BenchError {}
  const found = [
    new Mine('x') instanceof Mine,
    new Mine('x') instanceof BenchError,
    new BenchError('x') instanceof Mine,
  ];
  expect(found).toEqual([true, true, false]);
});
