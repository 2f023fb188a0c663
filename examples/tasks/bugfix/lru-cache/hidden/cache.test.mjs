import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cache } from './cache.mjs';

function full() {
  const cache = new Cache(2);
  cache.set('a', 0);
  cache.set('b', 1);
  return cache;
}

test('keeps a falsy value', () => assert.equal(full().get('a'), 0));
test('a read counts as a use', () => {
  const cache = full();
  cache.get('a');
  cache.set('c', 2);
  assert.deepEqual([cache.get('a'), cache.get('b'), cache.get('c')], [0, undefined, 2]);
});
test('overwriting evicts nothing', () => {
  const cache = full();
  cache.set('b', 5);
  assert.deepEqual([cache.get('a'), cache.get('b')], [0, 5]);
});
