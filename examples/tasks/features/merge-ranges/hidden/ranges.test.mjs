import assert from 'node:assert/strict';
import { test } from 'node:test';
import { length, merge } from './ranges.mjs';

const parse = (text) => text.split(' ').map((range) => range.split('-').map(Number));

test('sorts and joins', () => assert.deepEqual(merge(parse('10-12 1-3 2-5')), parse('1-5 10-12')));
test('joins ranges that touch', () => assert.deepEqual(merge(parse('1-2 2-3')), parse('1-3')));
test('swallows an inner range', () => assert.deepEqual(merge(parse('1-9 2-3')), parse('1-9')));
test('drops an empty range', () => assert.deepEqual(merge(parse('4-4')), []));
test('keeps length', () => assert.equal(length([2, 5]), 3));
test('leaves its argument alone', () => {
  const ranges = parse('2-5 1-3');
  merge(ranges);
  assert.deepEqual(ranges, parse('2-5 1-3'));
});
