import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { IMPORTERS } from '../src/index.js';
import { task } from './coder-eval-fixtures.js';
import { harborTask } from './harbor-support.js';

const DEEP = '['.repeat(200_000) + ']'.repeat(200_000);
const TOO_DEEP = 'nested deeper than the limit of 100 levels';

test.each([
  ['coder-eval', 'deep YAML', { 'a.yaml': `task_id: a\ntags: ${DEEP}` }, TOO_DEEP],
  ['coder-eval', 'a long list', { 'a.yaml': `task_id: a\ntags: [${'a,'.repeat(1e6)}]` }, 'limit of 50000 values'],
  [
    'coder-eval',
    'a deep row',
    {
      'a.yaml': task('a', [{ type: 'file_exists', path: 'out' }], { dataset: { paths: ['rows.jsonl'] } }),
      'rows.jsonl': `{"id":"x","a":${DEEP}}`,
    },
    TOO_DEEP,
  ],
  ['harbor', 'a deep TOML key', harborTask('a', { 'task.toml': `metadata${'.a'.repeat(200_000)} = 1` }), TOO_DEEP],
] as const)('the %s importer skips %s, and names the limit', async (format, _name, files, limit) => {
  const { converted, skipped } = await IMPORTERS[format](project(files));
  expect([converted, skipped]).toMatchObject([[], [{ reason: expect.stringContaining(limit) }]]);
});
