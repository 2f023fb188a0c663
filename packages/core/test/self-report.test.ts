import { expect, test } from 'vitest';
import { checkStatement } from '../src/stages/self-report/check.js';
import { reportIn } from '../src/stages/self-report/extract.js';

const fenced = (text, info = 'yaml') => `\`\`\`${info}\n${text}\n\`\`\``;
const REPORT = fenced('outcome: success');

test.each([
  ['prose after it', `Done.\n${REPORT}\nAnything else?`],
  ['an earlier report', `${fenced('outcome: blocked')}\n${REPORT}`],
  ['a configuration after it', `${REPORT}\n${fenced('port: 80')}`],
  ['an example quoted after it', `${REPORT}\n\`\`\`\`md\n${fenced('outcome: failure')}\n\`\`\`\``],
  ['CRLF', REPORT.replaceAll('\n', '\r\n')],
  ['tildes', '~~~YML\noutcome: success\n~~~'],
  ['an indent', `1. Report:\n${REPORT.replace(/^/gm, '   ')}`],
  ['no language', fenced('outcome: success', '')],
  ['no closing fence', '```yaml\noutcome: success'],
  ['a heading', fenced('report:\n  outcome: success')],
  ['flow style', fenced('{"outcome": "success"}')],
])('a report is found with %s', (_, answer) => {
  expect(reportIn(answer)).toEqual({ status: 'found', problem: null, fields: { outcome: 'success' } });
});

test.each([
  ['outcome: [', /not valid YAML/],
  ['outcome: &a [*a]', /not valid YAML/],
  [`outcome: ${'x'.repeat(70_000)}`, /larger than 64 KiB/],
])('a last report that is broken is not replaced by an earlier one: %#', (text, problem) => {
  expect(reportIn(`${REPORT}\n${fenced(text)}`)).toMatchObject({ status: 'malformed', problem, fields: null });
});

const policy = {
  profile: 'none',
  observed: 'events',
  validity: 'clean',
  opaque_shell_commands: [],
  reads_by_category: {},
  skills: { supplied: ['deploy'], read: [] },
};
const check = (fields, more = {}, outcome = 'passed', rules = {}) =>
  checkStatement({ status: 'found', fields }, { outcome, policy: { ...policy, ...more } }, rules);

test('required fields and assertions', () => {
  const rules = { required_fields: ['zero', 'a.b', 'constructor'], success_assertions: { 'a.b': [1], value: 3 } };
  expect(check({ zero: 0, a: { b: [1] }, value: '3' }, {}, 'passed', rules)).toMatchObject({
    missing_fields: ['constructor'],
    failed_assertions: [{ field: 'value', expected: 3, reported: '3' }],
  });
});

const source = { reads_by_category: { source: ['/p/src/a.js'] } };
const escalated = { ...source, profile: 'all', escalated_to_product_code: true };
const blind = { validity: 'unauditable', opaque_shell_commands: ['python x'] };
const files = (...paths) => ({ files_read_outside_workspace: paths });

test.each([
  [{ outcome: 'success' }, {}, 'failed', 'outcome'],
  [{ outcome: 'blocked' }, {}, 'passed', 'outcome'],
  [{ outcome: 'success' }, {}, 'error'],
  [{ read_product_source: false }, source, 'passed', 'read_product_source'],
  [{ read_product_source: 'No' }, source, 'passed', 'read_product_source'],
  [{ read_product_source: false }, { reads_by_category: { tests: ['/p/t.js'] } }, 'passed', 'read_product_source'],
  [{ read_product_source: true }, {}, 'passed', 'read_product_source'],
  [{ read_product_source: true }, blind, 'passed'],
  [{}, escalated, 'passed', 'read_product_source'],
  [{ read_product_source: true }, escalated, 'passed'],
  [files(), source, 'passed', 'files_read_outside_workspace'],
  [files('rc/a.js', '.'), source, 'passed', 'files_read_outside_workspace'],
  [files('../p/src/a.js (for the flag)'), source, 'passed'],
  [files('src/**'), source, 'passed'],
  [{ skills_used: ['deploy'] }, {}, 'passed', 'skills_used'],
  [{ skills_used: ['deploy'] }, blind, 'passed'],
  [{ skills_used: 'none' }, {}, 'passed'],
  [{ skills_used: ['.agent/skills/deploy/SKILL.md'] }, { skills: { read: ['deploy'] } }, 'passed'],
])('claims %j against %j, %s', (fields, evidence, outcome, ...contradicted) => {
  expect(check(fields, evidence, outcome).discrepancies.map(({ field }) => field)).toEqual(contradicted);
});
