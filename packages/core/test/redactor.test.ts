import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretVariables } from '../src/secrets/collect.js';
import { Redactor } from '../src/secrets/redactor.js';

function streamed(redactor, bytes, cuts) {
  const out = [];
  const sink = redactor.stream((chunk) => out.push(chunk));
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  for (const [index, end] of ends.entries()) sink.push(bytes.subarray(ends[index - 1] ?? 0, end));
  sink.end();
  return Buffer.concat(out);
}

const redactorOf = (values) => new Redactor(values.map((value, index) => ({ name: `KEY_${index}`, value })));
const cuts = fc.array(fc.nat(), { maxLength: 30 });

test('secrets that overlap each other are all removed, however the stream is cut', () => {
  const unit = fc.constantFrom('x', 'y', 'é');
  const secrets = fc.array(fc.string({ unit, minLength: 2, maxLength: 5 }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(secrets, fc.string({ unit, maxLength: 60, size: 'max' }), cuts, (values, text, at) => {
      const redactor = redactorOf(values);
      const out = streamed(redactor, Buffer.from(text), at).toString();
      expect(out).toBe(redactor.text(text));
      for (const value of values) expect(out).not.toContain(value);
    }),
    { numRuns: 1000 },
  );
});

test('a JSON line stays valid and loses only the secret, in JSON within JSON too', () => {
  const secret = fc.string({ unit: fc.constantFrom(...'Zq"\\/\n<é😀 '), minLength: 6 }).filter((it) => /Z/.test(it));
  fc.assert(
    fc.property(secret, cuts, (value, at) => {
      const line = (shown) => JSON.stringify({ text: `a${shown}b`, output: JSON.stringify({ key: `a${shown}b` }) });
      expect(streamed(redactorOf([value]), Buffer.from(line(value)), at).toString()).toBe(line('[redacted:KEY_0]'));
    }),
  );
});

test('bytes that hold no secret pass unchanged', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), cuts, (bytes, at) => {
      expect(streamed(redactorOf(['sk-0123456789']), Buffer.from(bytes), at)).toEqual(Buffer.from(bytes));
    }),
  );
});

test('a secret of digits is replaced by digits, since it may be a JSON number', () => {
  const redactor = redactorOf(['48151623']);
  const { pin } = JSON.parse(redactor.text('{"pin":48151623}'));
  expect(String(pin)).not.toContain('48151623');
  expect(redactor.restore(String(pin), ['KEY_0'])).toBe('48151623');
  expect(redactor.data({ pin: 48151623 })).toEqual({ pin });
});

test.each([
  ['a URL', 'p%40ss%2F%C3%A9%26word'],
  ["Python's JSON", String.raw`p@ss/\u00e9&word`],
  ["Go's JSON", String.raw`p@ss/é\u0026word`],
])('a secret is found as %s spells it', (_, spelled) => {
  expect(redactorOf(['p@ss/é&word']).text(spelled)).toBe('[redacted:KEY_0]');
});

test('keys and passed variables are secret, but for paths and values too short to tell', () => {
  const env = {
    A_API_KEY: 'sk-1234\n',
    DATABASE_URL: 'postgres://u:p@db',
    EDITOR: 'not-passed-or-a-key',
    USE_TOKEN: 'false',
    MODE: 'staging',
    TOOL_HOME: import.meta.dirname,
  };
  expect(secretVariables(env, ['DATABASE_URL', 'MODE', 'TOOL_HOME', 'UNSET'])).toEqual([
    { name: 'DATABASE_URL', value: 'postgres://u:p@db' },
    { name: 'A_API_KEY', value: 'sk-1234' },
  ]);
});
