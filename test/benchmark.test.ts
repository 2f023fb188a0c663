import { expect, test } from 'vitest';
import { contestantTable, targetTable } from '../scripts/benchmark/table.js';
import { sizesAt, TARGETS } from '../scripts/benchmark/targets.js';

const took = (walls, { cases = 1, memory = 100 } = {}) => ({
  cases,
  samples: walls.map((wall) => ({ wall, cpu: wall / 2, memory })),
});

const cellsOf = (table) =>
  table
    .split('\n')[2]
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());

function row(name, measured) {
  const targets = TARGETS.filter((target) => target.name === name);
  return cellsOf(targetTable(targets, sizesAt(1), new Map(Object.entries(measured)))).slice(2);
}

test('a ratio is of two medians, and meets its target up to the limit itself', () => {
  const theirs = took([100, 30, 50, 9]);
  expect(row('trials', { 'bench run': took([100, 9, 16]), 'promptfoo eval': theirs })).toEqual([
    '16.00 s',
    '40.00 s',
    '0.40',
    'met',
  ]);
  expect(row('trials', { 'bench run': took([16.01]), 'promptfoo eval': theirs }).at(-1)).toBe('missed');
});

test('a row with two limits is missed when either is', () => {
  const measured = { 'bench run': took([10]), 'bench run, long': took([100], { memory: 160 }) };
  expect(row('growth', measured)).toEqual(['100.00 s, 160 MiB', '10.00 s, 100 MiB', '10.00, 1.60', 'missed']);
});

test("one trial's time is what it adds to a run", () => {
  const measured = { 'bench run, Pi': took([7.5], { cases: 11 }), 'bench run, Pi once': took([2]), pi: took([0.5]) };
  expect(row('pi', measured)).toEqual(['550 ms', '500 ms', '1.10', 'met']);
  expect(row('pi', { ...measured, 'bench run, Pi once': took([8]) }).at(-1)).toBe('too noisy');
});

test('a contestant that was not measured is an error', () => {
  expect(() => row('pi', { 'bench run, Pi': took([7]), pi: took([1]) })).toThrow('bench run, Pi once was not measured');
});

test('each contestant is shown with its repeats and range', () => {
  const table = contestantTable(new Map([['loop', took([3, 0.5, 2], { cases: 2000 })]]));
  expect(cellsOf(table)).toEqual(['loop', '2,000', '3', '2.00 s', '500 ms to 3.00 s', '1.00 s', '100 MiB']);
});
