// What providers answer, played by a stand-in to real harnesses, and how each answer counts.
import { describe, expect, test } from 'vitest';
import { agentHarness, agentPlugins } from './support/agents.js';
import { EVERY_CASE } from './support/cases.js';
import { atProvider, failure, provider, REAL_KEY, replies } from './support/provider.js';
import { trial } from './support/trial.js';

/** For each wire, the harnesses that speak it, the quickest first. EVERY_CASE=1 plays each row to them all. */
const SPEAKERS = {
  anthropic: [
    { harness: 'claude-code', model: 'claude-sonnet-4-6' },
    { harness: 'pi', model: 'anthropic/claude-sonnet-4-6' },
    { harness: 'opencode', model: 'anthropic/claude-sonnet-4-6' },
  ],
  responses: [
    { harness: 'codex', model: 'gpt-5.5' },
    { harness: 'pi', model: 'openai/gpt-5.5' },
    { harness: 'opencode', model: 'openai/gpt-5.5' },
  ],
  gemini: [
    { harness: 'pi', model: 'google/gemini-2.5-flash' },
    { harness: 'antigravity', model: 'gemini-2.5-flash' },
    { harness: 'opencode', model: 'google/gemini-2.5-flash' },
  ],
  chat: [
    { harness: 'pi', model: 'local/model' },
    { harness: 'opencode', model: 'local/model' },
  ],
};
const [CLAUDE] = SPEAKERS.anthropic;

function onSpeakers(rows) {
  return rows.flatMap(([wire, name, ...rest]) =>
    SPEAKERS[wire]
      .slice(0, EVERY_CASE ? undefined : 1)
      .map((agent) => [`${wire} ${name}`, agent.harness, agent, ...rest]),
  );
}

async function play(agent, answer, { variables, options, ...task } = {}) {
  const { url, requests } = await provider(answer);
  atProvider(url, variables);
  const endpoint = agent.model.startsWith('local/') ? { url: `${url}/v1` } : undefined;
  const written = { agent: { ...agent, endpoint }, limits: { timeout_seconds: 60 }, ...task };
  return { requests, ...(await trial(written, {}, { plugins: agentPlugins, ...options })) };
}

const NEEDS_FILE = [{ name: 'file_exists', params: { expected_files: ['work.txt'] } }];

describe("the model's own failure is graded, and named", () => {
  test.for(
    onSpeakers([
      ['anthropic', 'max_tokens', replies.anthropic({ stop: 'max_tokens' }), 'output_cap'],
      ['responses', 'max_output_tokens', replies.responses({ incomplete: 'max_output_tokens' }), 'output_cap'],
      ['chat', 'length', replies.chat({ stop: 'length' }), 'output_cap'],
      ['gemini', 'MAX_TOKENS', replies.gemini({ stop: 'MAX_TOKENS' }), 'output_cap'],
      ['anthropic', 'refusal', replies.anthropic({ stop: 'refusal' }), 'refusal'],
      ['responses', 'content_filter', replies.responses({ incomplete: 'content_filter' }), 'refusal'],
      [
        'responses',
        'cyber_policy',
        replies.responses({ error: { code: 'cyber_policy', message: 'Not this.' } }),
        'refusal',
      ],
      ['responses', 'invalid_prompt', failure(400, { code: 'invalid_prompt', message: 'Not this.' }), 'refusal'],
      ['gemini', 'SAFETY', replies.gemini({ stop: 'SAFETY' }), 'refusal'],
      ['gemini', 'RECITATION', replies.gemini({ stop: 'RECITATION' }), 'refusal'],
      [
        'anthropic',
        'model_context_window_exceeded',
        replies.anthropic({ stop: 'model_context_window_exceeded' }),
        'context_overflow',
      ],
      [
        'anthropic',
        'prompt is too long',
        failure(400, { type: 'invalid_request_error', message: 'prompt is too long: 210000 tokens > 200000 maximum' }),
        'context_overflow',
      ],
      [
        'responses',
        'context_length_exceeded',
        replies.responses({ error: { code: 'context_length_exceeded', message: 'Too much.' } }),
        'context_overflow',
      ],
      ['gemini', 'MALFORMED_FUNCTION_CALL', replies.gemini({ stop: 'MALFORMED_FUNCTION_CALL' }), 'malformed_call'],
    ]),
  )('%s, on %s', async ([, , agent, reply, stop_reason]) => {
    const { result } = await play(agent, reply, { evaluation: NEEDS_FILE });
    expect(result).toMatchObject({ outcome: 'failed', stop_reason, error: null, score: 0 });
  });

  test('a harness that recovers and goes on has completed', async () => {
    const { result, requests } = await play(CLAUDE, [
      replies.anthropic({ text: 'Half', stop: 'max_tokens' }),
      replies.anthropic(),
    ]);
    expect(requests).toHaveLength(2);
    expect(result).toMatchObject({ outcome: 'passed', stop_reason: 'completed' });
  });
});

const retryInfo = (retryDelay) => ({ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay });
const geminiQuota = (message, ...details) =>
  failure(429, {
    code: 429,
    status: 'RESOURCE_EXHAUSTED',
    message: `You exceeded your current quota. ${message}`,
    details,
  });

describe('a fault that every trial would meet stops the agent at once', () => {
  test.for(
    onSpeakers([
      ['gemini', 'limit: 0', geminiQuota('limit: 0. Please retry in 39s.', retryInfo('39s')), 'provider_credit'],
      [
        'gemini',
        'PerDay',
        geminiQuota('Please retry in 39s.', { violations: [{ quotaId: 'RequestsPerDay' }] }),
        'provider_credit',
      ],
      [
        'anthropic',
        'a spending limit',
        failure(400, 'You have reached your specified API usage limits.'),
        'provider_credit',
      ],
      ['gemini', 'a bad key', failure(400, 'API key not valid. Please pass a valid API key.'), 'provider_auth'],
      [
        'anthropic',
        'an unknown model',
        failure(404, { type: 'not_found_error', message: 'model: x' }),
        'provider_error',
      ],
    ]),
  )('%s, on %s', async ([, , agent, reply, code]) => {
    const { result, requests } = await play(agent, reply);
    expect(result).toMatchObject({ outcome: 'error', error: { code, halts: true } });
    expect(requests).toHaveLength(1);
  });

  const inThreeHours = () => Math.round(Date.now() / 1000) + 10_800;
  test.for(
    onSpeakers([
      ['anthropic', 'a retry-after of hours', () => failure(429, 'Slow down.', { 'retry-after': '10800' })],
      [
        'anthropic',
        "a subscription's limit",
        () =>
          failure(429, 'Limited.', {
            'anthropic-ratelimit-unified-status': 'rejected',
            'anthropic-ratelimit-unified-reset': inThreeHours(),
          }),
      ],
      [
        'responses',
        'usage_limit_reached',
        () =>
          failure(429, {
            type: 'usage_limit_reached',
            message: 'The usage limit has been reached',
            resets_at: inThreeHours(),
          }),
      ],
    ]),
  )('%s says when it lifts, on %s', async ([, , agent, reply]) => {
    const { result, requests } = await play(agent, reply);
    expect(result.error).toMatchObject({ code: 'provider_rate_limit', halts: true });
    expect((Date.parse(result.error.retry_at) - Date.now()) / 3_600_000).toBeCloseTo(3, 1);
    expect(requests).toHaveLength(1);
  });
});

describe('an outage', () => {
  test.for(
    onSpeakers([
      ['anthropic', 'a limit by the minute', failure(429, 'Slow down.', { 'retry-after': '1' }), replies.anthropic()],
      ['gemini', 'a quota with RetryInfo', geminiQuota('Please retry in 0.2s.', retryInfo('0.2s')), replies.gemini()],
    ]),
  )('%s is waited out, on %s', async ([, , agent, limited, reply]) => {
    const { result, requests, events } = await play(agent, [limited, reply]);
    expect(result).toMatchObject({ outcome: 'passed', metrics: { step_count: 1, tokens: { total: 120 } } });
    expect(requests[1].text).toBe(requests[0].text);
    expect(events().filter(({ type }) => type === 'retry')).toMatchObject([{ code: 'provider_rate_limit' }]);
  });

  test.for(onSpeakers([['responses', 'silence']]))(
    '%s until the time is out is not a timeout, on %s',
    async ([, , agent]) => {
      const limits = { timeout_seconds: agent.harness === 'codex' ? 6 : 20 };
      const { result } = await play(agent, undefined, { limits });
      expect(result).toMatchObject({
        outcome: 'error',
        error: { code: 'provider_unavailable', message: expect.stringContaining('sent nothing') },
      });
    },
  );

  test.for([
    ['fails is an error', NEEDS_FILE, { outcome: 'error', error: { code: 'provider_unavailable' } }],
    ['passes anyway has passed', [{ name: 'answer_contains', params: { text: 'done' } }], { outcome: 'passed' }],
  ])("after a subagent's 529, a trial that %s", async ([, evaluation, expected]) => {
    const call = { name: 'Agent', input: { description: 'Help', prompt: 'Be the helper.' } };
    const answer = ({ body }) => {
      if (JSON.stringify(body.messages[0]).includes('Be the helper.'))
        return failure(529, { type: 'overloaded_error', message: 'Overloaded' });
      return replies.anthropic(body.messages.some(({ role }) => role === 'assistant') ? {} : { call });
    };
    const variables = { CLAUDE_CODE_MAX_RETRIES: '0' };
    const { result } = await play({ ...CLAUDE, env: Object.keys(variables) }, answer, { evaluation, variables });
    expect(result).toMatchObject(expected);
  });
});

describe('cost', () => {
  const prices = { 'claude-sonnet-4-6': { input: 1000, output: 2000 } };
  test.for(SPEAKERS.anthropic.slice(0, EVERY_CASE ? undefined : 2))(
    "the project's price holds on $harness, and the provider gets the real key",
    async (agent) => {
      const { result, requests } = await play(agent, replies.anthropic(), { options: { prices } });
      expect(result.metrics).toMatchObject({
        tokens: { total: 120 },
        cost_usd: 0.14,
        cost_source: 'gateway',
        usage_complete: true,
      });
      expect(requests.map(({ headers }) => headers['x-api-key'])).toEqual([REAL_KEY]);
    },
  );

  test('one-hour cache writes and searches are charged, to the model behind an alias', async () => {
    const usage = {
      ...{ input_tokens: 0, output_tokens: 0, cache_creation_input_tokens: 100_000 },
      ...{ cache_creation: { ephemeral_1h_input_tokens: 100_000 }, server_tool_use: { web_search_requests: 3 } },
    };
    const limits = { timeout_seconds: 60, max_usd: 5 };
    const { result } = await play({ ...CLAUDE, model: 'sonnet' }, replies.anthropic({ usage }), { limits });
    expect(result).toMatchObject({ outcome: 'passed', metrics: { cost_usd: 0.63 } });
  });
});

describe("where the gateway cannot carry the calls, the harness's account goes by the same rules", () => {
  test.for(
    onSpeakers([
      ['anthropic', 'refusal', replies.anthropic({ stop: 'refusal' }), { stop_reason: 'refusal' }],
      ['anthropic', 'max_tokens', replies.anthropic({ stop: 'max_tokens' }), { stop_reason: 'output_cap' }],
      [
        'anthropic',
        'prompt is too long',
        failure(400, { type: 'invalid_request_error', message: 'prompt is too long: 210000 tokens > 200000 maximum' }),
        { stop_reason: 'context_overflow' },
      ],
      [
        'responses',
        'cyber_policy',
        replies.responses({ error: { code: 'cyber_policy', message: 'This was flagged for cybersecurity risk.' } }),
        { stop_reason: 'refusal' },
      ],
      [
        'responses',
        'usage_limit_reached',
        failure(429, { type: 'usage_limit_reached', message: 'The usage limit has been reached' }),
        { error: { code: 'provider_rate_limit', halts: true } },
      ],
      ['chat', 'length', replies.chat({ stop: 'length' }), { stop_reason: 'output_cap' }],
      [
        'anthropic',
        'an answer',
        replies.anthropic(),
        { outcome: 'passed', metrics: { cost_usd: 0.14, cost_source: 'price_table' } },
      ],
    ]),
  )('%s, on %s', async ([name, , agent, reply, expected]) => {
    const { url } = await provider(reply);
    const harnesses = [{ ...agentHarness(agent.harness), provider: () => ({ hosts: [] }) }];
    const { result } = await trial(
      {
        agent: { ...agent, endpoint: { url: name.startsWith('anthropic') ? url : `${url}/v1` } },
        limits: { timeout_seconds: 60 },
      },
      {},
      {
        plugins: [{ name: 'tunnelled', spiVersion: 1, harnesses }],
        prices: { 'claude-sonnet-4-6': { input: 1000, output: 2000 } },
      },
    );
    expect(result).toMatchObject({ ...expected, network: { mode: 'closed', reached: [new URL(url).host] } });
  });
});
