import { Redactor } from '@bench/core/records';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { NameKeepingRedactor, Names } from '../src/index.js';

const SECRETS = [
  { name: 'PW', value: 'postgres' },
  { name: 'KEY', value: 'postgres-fix/9f8a7c6b' },
  { name: 'PEM', value: 'postgres-fix\n9f8a7c6b' },
];

test.each([
  ['postgres-fix/a/1 failed: postgres', 'postgres-fix/a/1 failed: [redacted:PW]'],
  ['\x1b[1mpostgres-fix\x1b[22m, v1.postgres.', '\x1b[1mpostgres-fix\x1b[22m, v1.postgres.'],
  ['suite postgres 16, postgres-mended', 'suite postgres 16, [redacted:PW]-mended'],
  ['postgres/a.yaml:3: no postgres/b-postgres', 'postgres/a.yaml:3: no postgres/b-[redacted:PW]'],
  ['the password is postgres.', 'the password is [redacted:PW].'],
  ['[redacted:PW]-fix postgres-fix', '[redacted:PW]-fix postgres-fix'],
  ['key postgres-fix/9f8a7c6b', 'key [redacted:KEY]'],
  ['key postgres-fix\n9f8a7c6b', 'key [redacted:PEM]'],
])('%j is shown as %j', (text, shown) => {
  const names = new Names().add(['postgres-fix', 'v1.postgres', 'postgres 16']);
  const redactor = new NameKeepingRedactor(new Redactor(SECRETS), project({ 'postgres/a.yaml': '' }), names);
  expect(redactor.text(text)).toBe(shown);
  expect(redactor.data({ [text]: [text, 1, null] })).toEqual({ [shown]: [shown, 1, null] });
});
