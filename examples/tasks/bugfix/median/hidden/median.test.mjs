import assert from 'node:assert/strict';
import { test } from 'node:test';
import { median } from './median.mjs';

test('orders by value', () => assert.equal(median([10, 9, 100]), 10));
test('takes the mean of the middle two', () => assert.equal(median([4, 1, 3, 2]), 2.5));
test('refuses an empty list', () => assert.throws(() => median([]), RangeError));
test('leaves its argument alone', () => {
  const numbers = [3, 1, 2];
  median(numbers);
  assert.deepEqual(numbers, [3, 1, 2]);
});
