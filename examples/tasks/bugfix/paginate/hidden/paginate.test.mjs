import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paginate } from './paginate.mjs';

const five = ['a', 'b', 'c', 'd', 'e'];

test('first page', () => assert.deepEqual(paginate(five, 1, 2), { items: ['a', 'b'], pages: 3, hasNext: true }));
test('short last page', () => assert.deepEqual(paginate(five, 3, 2), { items: ['e'], pages: 3, hasNext: false }));
test('exact fit', () => assert.deepEqual(paginate(five, 1, 5), { items: five, pages: 1, hasNext: false }));
test('no items', () => assert.deepEqual(paginate([], 1, 2), { items: [], pages: 1, hasNext: false }));
