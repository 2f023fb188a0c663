import { expect, test } from 'vitest';
import { parseAddress } from '../src/redis/address.js';

test.each([
  ['redis://queue', {}, { shown: 'redis://queue', host: 'queue', port: 6379, db: 0, tls: false, password: undefined }],
  [
    'rediss://me:a%40b@[::1]:7000/3\r\n',
    {},
    { shown: 'rediss://me@[::1]:7000/3', host: '::1', db: 3, password: 'a@b' },
  ],
  ['redis://queue/', { BENCH_QUEUE_PASSWORD: 'a/b' }, { shown: 'redis://queue/', password: 'a/b' }],
  ['redis://:own@queue', { BENCH_QUEUE_PASSWORD: 'other' }, { shown: 'redis://queue', password: 'own' }],
])('%j is understood', (url, env, address) => {
  expect(parseAddress(url, env)).toMatchObject(address);
});

test.each([
  'queue:6379',
  'http://:hunter2@queue',
  'redis://',
  'redis://:hunter2/x@queue',
  'redis://:hunter2#@queue',
  'redis://:hunter2%@queue',
  'redis://queue?password=hunter2',
  'redis://hunter2@queue/name',
])('%s is refused, and not quoted', (url) => {
  expect(() => parseAddress(url, {})).toThrow(/^--queue must be redis:(?!.*hunter2)/);
});

test('a password without its colon is not taken for a user', () => {
  expect(() => parseAddress('redis://hunter2@queue', {})).toThrow(/^--queue names a user(?!.*hunter2)/);
});
