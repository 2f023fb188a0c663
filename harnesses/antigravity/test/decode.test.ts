import { expect, test } from 'vitest';
import { decoder } from '../src/decode.js';

const step = (index, fields) => ({
  type: 'step',
  step: { id: `t:${index}`, trajectory_id: 't', source: 'MODEL', target: 'TARGET_USER', status: 'DONE', ...fields },
});
const read = (index, status) =>
  step(index, { status, target: 'TARGET_ENVIRONMENT', tool_calls: [{ name: 'view_file', args: { file_path: '/a' } }] });
const usage = (calls) => ({ type: 'usage', trajectory_id: 't', total: { prompt_token_count: 10 * calls } });
const failure = (error, http_code) => step(1, { source: 'SYSTEM', status: 'ERROR', error, http_code });

function decode(...lines) {
  const { line } = decoder({ workspace: '/workspace' });
  return lines.flatMap((value) => line(JSON.stringify(value)));
}

test.each([0, 1, 2, 3, 4])('two calls in one reply are one step, when its usage comes at position %i', (position) => {
  const reply = [read(1, 'ACTIVE'), read(1, 'DONE'), read(2, 'ACTIVE'), read(2, 'DONE')];
  const answer = [step(3, { status: 'ACTIVE' }), usage(2), step(3, { content: 'Read.' })];
  const events = decode(...reply.toSpliced(position, 0, usage(1)), ...answer);
  const of = (kind) => events.filter(({ type }) => type === kind);
  expect([of('step').length, of('tool_start').length, of('tool_end').length]).toEqual([2, 2, 2]);
  expect(of('usage').map(({ tokens }) => tokens.input)).toEqual([10, 10]);
  expect(of('text')).toMatchObject([{ text: 'Read.' }]);
});

test("a provider's error is a fault with its status, and giving up on a model's invalid calls is none", () => {
  const end = (error) => ({ type: 'end', error });
  expect(decode(failure('Error 500', 500), end('Error 500'))).toMatchObject([
    { type: 'fault', source: 'provider', status: 500 },
    { type: 'end' },
  ]);
  const invalid = 'model output error: invalid tool call error (unknown_tool) unknown tool name: `write_to_file`';
  expect(decode(failure(invalid, 0), end(invalid))).toMatchObject([
    { type: 'tool_start', name: 'create_file' },
    { type: 'tool_end', status: 'refused' },
    { type: 'end' },
  ]);
});
