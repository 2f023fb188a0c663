import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseDuration } from './duration.mjs';

test('every unit', () => assert.equal(parseDuration('1h2m3s4ms'), 3_723_004));
test('ms is not minutes', () => assert.equal(parseDuration('250ms'), 250));
test('a unit may overflow', () => assert.equal(parseDuration('90m'), 5_400_000));
for (const text of ['', '5', '1s1h', '1m1m', '1.5h', '1h 2m']) {
  test(`refuses "${text}"`, () => assert.throws(() => parseDuration(text), SyntaxError));
}
