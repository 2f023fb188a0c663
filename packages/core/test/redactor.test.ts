import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretVariables } from '../src/records/secrets/collect.js';
import { isKeyName } from '../src/records/secrets/names.js';
import { Redactor } from '../src/records/secrets/redactor.js';
import { isPlainSetting } from '../src/records/secrets/settings.js';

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
      const out = streamed(redactorOf([value]), Buffer.from(line(value)), at).toString();
      expect(out.replaceAll(':escaped]', ']')).toBe(line('[redacted:KEY_0]'));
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

const AWKWARD = `p@ss/é&w~rd 'n" $1\\(*)%`;
const printed = (program, ...args) =>
  execFileSync(program, args, { env: { PATH: process.env.PATH, S: AWKWARD, LC_ALL: 'C.UTF-8' } })
    .toString()
    .trimEnd();
const python = (expression) =>
  printed('python3', '-c', `import json, os, shlex, urllib.parse as url; s = os.environ['S']; print(${expression})`);

test.each([
  ['a URL', () => encodeURIComponent(AWKWARD), '*'],
  ['a form', () => String(new URLSearchParams({ a: AWKWARD })), 'a=*'],
  ["Python's URL", () => python('url.quote(s)'), '*'],
  ["Python's form", () => python('url.quote_plus(s)'), '*'],
  ["Python's JSON", () => python('json.dumps(s)'), '"*"'],
  ["Go's JSON", () => JSON.stringify(AWKWARD).replace('&', '\\u0026'), '"*"'],
  ["Python's shell quoting", () => python('shlex.quote(s)'), "'*'"],
  ['printf %q', () => printed('bash', '--norc', '-c', 'printf %q "$S"'), '*'],
  ['declare -p', () => printed('bash', '--norc', '-c', 'declare -p S'), 'declare -x S="*"'],
  ['set -x', () => printed('bash', '--norc', '-c', 'exec 2>&1; set -x; : "$S"'), "+ : '*'"],
  ["sh's export -p", () => printed('sh', '-c', 'export -p | grep " S="'), "export S='*'"],
])('a secret is found as %s spells it, also inside JSON, and is not restored', (_, spell, shape) => {
  const redactor = redactorOf([AWKWARD]);
  const [spelled, expected] = [spell(), shape.replace('*', '[redacted:KEY_0:escaped]')];
  expect(redactor.restore(redactor.text(spelled), ['KEY_0'])).toBe(expected);
  const bytes = Buffer.from(JSON.stringify(spelled));
  expect(JSON.parse(streamed(redactor, bytes, [...bytes.keys()]).toString())).toBe(expected);
});

const wrapped = (code, width, end) => code.replace(new RegExp(`.{${width}}`, 'g'), `$&${end}`);

test('base64 is found at any offset, in either alphabet, wrapped, and however the stream is cut', () => {
  const secret = fc.string({ unit: fc.constantFrom(...'k?>~é7Z-'), minLength: 8, maxLength: 90, size: 'max' });
  const layout = fc.record({
    alphabet: fc.constantFrom('base64', 'base64url'),
    width: fc.constantFrom(60, 64, 76, 1000),
    end: fc.constantFrom('\n', '\r\n', ' ', '\n    ', '\n    12\t'),
    inJson: fc.boolean(),
  });
  fc.assert(
    fc.property(secret, fc.nat(80), layout, cuts, (value, before, { alphabet, width, end, inJson }, at) => {
      // Zero bytes are encoded as A, so any other letter that is left comes from the secret.
      const code = Buffer.concat([Buffer.alloc(before), Buffer.from(value), Buffer.alloc(3)]).toString(alphabet);
      const text = inJson ? JSON.stringify(wrapped(code, width, end)) : wrapped(code, width, end);
      const out = streamed(redactorOf([value]), Buffer.from(text), at).toString();
      expect(out).toBe(redactorOf([value]).text(text));
      const left = (inJson ? JSON.parse(out) : out).replaceAll(end, '');
      expect(left).toMatch(/^A*.?\[redacted:KEY_0:base64\].?A*=*$/);
    }),
    { numRuns: 300 },
  );
});

const PEM = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .trim();
const PEM_MARKERS = [
  '-----BEGIN PRIVATE KEY-----',
  ...Array(3).fill('[redacted:KEY_0:line]'),
  '-----END PRIVATE KEY-----',
];

test('a key is found in what the base64 program prints', () => {
  const code = execFileSync('base64', { input: PEM }).toString();
  expect(code.split('\n').length).toBeGreaterThan(4);
  expect(redactorOf([PEM]).text(code)).toBe('[redacted:KEY_0:base64]\n');
});

test.each([
  ['as it is', PEM],
  ['on one line', PEM.replaceAll('\n', '\\n')],
  ['in a JSON object', JSON.stringify({ type: 'service_account', private_key: PEM }, null, 2)],
])('a PEM key that is kept %s is found line by line', (_, value) => {
  const numbered = (lines) => `${lines.map((line, index) => `  ${index + 1}\t${line}\r\n`).join('')}service_account`;
  const redactor = redactorOf([value]);
  expect(redactor.text(numbered(PEM.split('\n')))).toBe(numbered(PEM_MARKERS));
  expect(redactor.text(value)).toBe('[redacted:KEY_0]');
});

test.each([
  ['postgres://app:s3cr%40t-pw@db:5432/shop', 's3cr%40t-pw s3cr@t-pw app', '* * app'],
  ['mongodb://app:pa#ss/w@rd@one:27017,two:27017/shop', 'pa#ss/w@rd', '*'],
  ['redis://:hunter2222@cache', 'AUTH hunter2222', 'AUTH *'],
  ['jdbc:postgresql://db/shop?user=app&password=hunter2222&ssl=true', 'hunter2222', '*'],
  ['https://ghp_4f9aC2e781d0Zx7Q@example.com/a.git', 'ghp_4f9aC2e781d0Zx7Q', '*'],
  ['postgres://postgres:postgres@db/shop', 'postgres://postgres:postgres@db postgres', 'postgres://*db postgres'],
  ['https://example.com:8443/packages/@scope/name', '8443/packages/@scope', '8443/packages/@scope'],
])('of %s, the password alone is secret, though no agent gets the variable', (URL, text, shape) => {
  const redactor = new Redactor(secretVariables({ URL }));
  expect(redactor.restore(redactor.text(text), ['URL'])).toBe(shape.replaceAll('*', '[redacted:URL:password]'));
});

test.each([
  ['AWS_REGION', 'us-east-1', true],
  ['CLOUDSDK_COMPUTE_ZONE', 'northamerica-northeast1-a', true],
  ['NODE_ENV', 'production', true],
  ['TZ', 'America/New_York', true],
  ['LANG', 'en_US.UTF-8', true],
  ['SMALL_MODEL', 'claude-haiku-4-5-20251001', true],
  ['NODE_OPTIONS', '--max-old-space-size=4096', true],
  ['NO_PROXY', 'localhost,127.0.0.1,.example.com', true],
  ['GATEWAY', 'https://llm.example.com:8443/v1', true],
  ['DEPLOY_TO', 'staging-eu', true],
  ['ACME', 'zq8Xv2LmT9wR', false],
  ['ACME', 'f3a9c2e781d0', false],
  ['ACME', 'qzxvbnmkwrtp', false],
  ['ACME', '48151623', false],
  ['ACME', 'correct-horse-battery-staple', false],
  ['ACME', 'hunter22', false],
  ['DB_PW', 'swordfish', false],
  ['ACME_PROFILE', 'sk-4f9aC2e781d0', false],
  ['DATABASE_URL', 'postgres://app:swordfish@db/shop', false],
  ['ALERT_URL', 'https://chat.example.com/services/T0A1/x7Kq92LmZp', false],
])('%s=%s in agent.env is a plain setting: %s', (name, value, isPlain) => {
  expect(isPlainSetting(name, value)).toBe(isPlain);
});

test('a setting is not redacted, and its marker in a stored run is still restored', () => {
  const redactor = new Redactor([{ name: 'AWS_REGION', value: 'us-east-1', isSetting: true }]);
  expect(redactor.text('in us-east-1')).toBe('in us-east-1');
  expect(redactor.restore('in [redacted:AWS_REGION]', ['AWS_REGION'])).toBe('in us-east-1');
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
    { name: 'DATABASE_URL', value: 'u:p@', part: 'password' },
  ]);
});

test.each([
  ['DB_PASS', true],
  ['MYSQL_PWD', true],
  ['SECRET_KEY_BASE', true],
  ['PWD', false],
  ['OLDPWD', false],
  ['BYPASS', false],
])('whether %s holds a secret by its name: %s', (name, holds) => {
  expect(isKeyName(name)).toBe(holds);
});
