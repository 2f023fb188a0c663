import { expect, test } from 'vitest';
import { blameOf } from '../src/index.js';

const RATE = { code: 'provider_rate_limit' };

test.for([
  [429, 'Slow down.', {}, { ...RATE, waitMs: 60_000 }],
  [429, 'Slow down.', { 'retry-after': '7' }, { ...RATE, waitMs: 7000 }],
  [429, 'Rate limit reached. Please try again in 1m2.5s.', {}, { ...RATE, waitMs: 62_500 }],
  [429, 'You exceeded your current quota. Please retry in 39s.', {}, { ...RATE, waitMs: 39_000 }],
  [429, 'Slow down.', { 'retry-after': '1e99' }, { ...RATE, waitMs: 60_000 }],
  [429, 'You exceeded your current quota, please check your plan.', {}, { code: 'provider_credit', halts: true }],
  [400, 'Your credit balance is too low.', {}, { code: 'provider_credit', halts: true }],
  [400, 'Unknown parameter: seed', {}, { code: 'provider_error' }],
  [500, 'The content filter is down.', {}, { code: 'provider_unavailable' }],
  [undefined, 'AccessDeniedException: no access to the model', undefined, { code: 'provider_auth', halts: true }],
  [undefined, 'OAuth refresh failed for anthropic', undefined, { code: 'provider_auth', halts: true }],
  [undefined, 'You have hit your ChatGPT usage limit.', undefined, { ...RATE, halts: true }],
])('%s %s %j', ([status, text, headers, expected]) => {
  const { message, ...fault } = blameOf({ status, text, headers }).fault;
  expect(fault).toEqual(expected);
});

test.for([
  ['The model refused to complete the request', 'refusal'],
  ['Provider stopped with: SAFETY', 'refusal'],
  ['Response incomplete: content_filter', 'refusal'],
  ['Invalid prompt: it was flagged', 'refusal'],
  ['Incomplete response returned, reason: max_output_tokens', 'output_cap'],
  ['Unhandled stop reason: model_context_window_exceeded', 'context_overflow'],
  ['the request exceeds the available context size', 'context_overflow'],
  ['Provider stopped with: MALFORMED_FUNCTION_CALL', 'malformed_call'],
])("a harness's %j is the model's own failure", ([text, failure]) => {
  expect(blameOf({ text })).toEqual({ failure });
});
