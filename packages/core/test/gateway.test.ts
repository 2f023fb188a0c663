import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentHarness, agentPlugins } from '../../../test/support/agents.js';
import caller from '../../../test/support/caller-plugin.mjs';
import {
  atProvider,
  failure,
  provider,
  REAL_KEY,
  replies,
  running,
  withVariables,
} from '../../../test/support/provider.js';
import { trial } from '../../../test/support/trial.js';
import { loadPricing } from '../src/host/pricing.js';
import { Ledger } from '../src/stages/model/ledger.js';

async function called(answer, { agent, ...task } = {}, { variables, ...options } = {}) {
  const { url, requests } = await provider(answer);
  atProvider(url, variables);
  return {
    requests,
    ...(await trial(
      { agent: { harness: 'caller', model: 'gpt-5.5', ...agent }, ...task },
      {},
      { plugins: [caller], ...options },
    )),
  };
}

test('the key is not passed on under another name either, and no evidence holds it', async () => {
  const { result, requests, dir } = await called(
    running('env | rev'),
    { agent: { env: ['OPENAI_API_KEY', 'CURL_ARGS'] } },
    { variables: { CURL_ARGS: `-H "Authorization: ${REAL_KEY}"` } },
  );
  const reversed = (text) => [...text].reverse().join('');
  expect(reversed(result.answer)).toMatch(/CURL_ARGS=-H "Authorization: sk-bench-placeholder-/);
  for (const name of readdirSync(dir))
    expect(reversed(readFileSync(join(dir, name), 'utf8')), name).not.toContain(REAL_KEY);
  expect(requests[0].headers.authorization).toBe(`Bearer ${REAL_KEY}`);
});

test('whatever code the agent ran, a sealed trial is clean and needs no trace', async () => {
  const { result } = await called(running('node -e 0'));
  expect(result).toMatchObject({ outcome: 'passed', network: { mode: 'closed' } });
  expect(result.policy).toMatchObject({ validity: 'clean', observed: 'events', opaque_shell_commands: ['node -e 0'] });
});

describe('a call past a limit is not forwarded', () => {
  const prices = { 'gpt-5.5': { input: 10_000, output: 0 } };
  test.for([
    ['max_turns', 2],
    ['max_tokens', 240],
    ['max_tokens', 121],
    ['max_usd', 1.5],
  ])('%s: %d', async ([limit, value]) => {
    const { result, requests } = await called(
      running('touch one', 'touch two', 'touch three'),
      { limits: { [limit]: value } },
      { prices },
    );
    expect(requests).toHaveLength(2);
    expect(result).toMatchObject({ stop_reason: limit, changes: { files: 2 } });
    expect(result.metrics).toMatchObject({
      step_count: 2,
      tool_call_count: 2,
      tokens: { total: 240 },
      cost_usd: 2,
      usage_complete: true,
    });
  });

  test('an agent that ends with its last call has completed', async () => {
    expect((await called(running('true'), { limits: { max_turns: 2 } })).result.stop_reason).toBe('completed');
  });

  test("a call that the agent's own code makes is metered and counted like any other", async () => {
    const own = `url=$(tr '\\0' '\\n' </proc/$PPID/cmdline | grep ^http); curl -s $url/chat/completions -H "authorization: Bearer $OPENAI_API_KEY" -d '{"model":"gpt-5.5","messages":[]}'`;
    const { result } = await called([replies.chat({ call: { name: 'sh', input: { command: own } } }), replies.chat()], {
      limits: { max_turns: 2 },
    });
    expect(result).toMatchObject({ stop_reason: 'max_turns', metrics: { step_count: 1, tokens: { total: 240 } } });
  });

  test('without usage, a limit on tokens ends the trial as an error', async () => {
    const usage = { prompt_tokens: undefined };
    const { result, requests } = await called(
      replies.chat({ call: { name: 'sh', input: { command: 'true' } }, usage }),
      { limits: { max_tokens: 5 } },
    );
    expect(requests).toHaveLength(1);
    expect(result.error.message).toContain('max_tokens cannot be enforced');
  });
});

test('each call is priced alone, so ten short ones do not reach the price of a long one', async () => {
  const usage = { prompt_tokens: 60_000, completion_tokens: 0 };
  const call = replies.chat({ call: { name: 'sh', input: { command: 'true' } }, usage });
  const { result } = await called([...Array(9).fill(call), replies.chat({ usage })]);
  const pricing = await loadPricing({});
  const priceOf = (input) => pricing({ input, cache_read: 0, cache_write: 0, output: 0, reasoning: 0 }, ['gpt-5.5']);
  expect(result.metrics.cost_usd).toBeCloseTo(10 * priceOf(60_000), 9);
  expect(result.metrics.cost_usd).toBeLessThan(priceOf(600_000));
});

test("a cloud's name for a model has a price", async () => {
  const tokens = { input: 1e5, cache_read: 0, cache_write: 0, output: 0, reasoning: 0 };
  expect((await loadPricing({}))(tokens, ['us.anthropic.claude-sonnet-4-6'])).toBeGreaterThanOrEqual(0.3);
});

test('the clock stands while a rate limit is waited out', async () => {
  const { result } = await called([failure(429, 'Slow down.', { 'retry-after': '4' }), replies.chat()], {
    limits: { timeout_seconds: 3.9 },
  });
  expect(result).toMatchObject({ outcome: 'passed', stop_reason: 'completed' });
});

describe('the ledger', () => {
  const call = (model, outcome, conversation = 1) => ({ request: { conversation, prompt: { model } }, ...outcome });
  const missing = { blame: { fault: { code: 'provider_error', message: '', halts: true } } };

  test('a call that was merely under way when time ran out is no outage', () => {
    const ledger = new Ledger(600_000);
    expect(ledger.add(call('m', { silentMs: 20_000 }))).toBeUndefined();
    expect(ledger.add(call('m', { silentMs: 200_000, reply: {} }))).toBeUndefined();
    expect(ledger.add(call('m', { silentMs: 61_000 })).code).toBe('provider_unavailable');
    ledger.add(call('m', { reply: {} }));
    expect([ledger.outage, ledger.last.error]).toEqual([undefined, undefined]);
  });

  test('a model that only the agent asked for halts nothing', () => {
    const ledger = new Ledger(600_000);
    expect(ledger.add(call('m', missing)).halts).toBe(true);
    ledger.add(call('m', { reply: {} }));
    expect(ledger.add(call('other', missing, 2)).halts).toBeUndefined();
    expect(ledger.outage).toBeUndefined();
  });
});

describe('a variable that sends the key elsewhere is honoured or refused', () => {
  const claude = (agent, task) =>
    trial(
      { agent: { harness: 'claude-code', model: 'sonnet', ...agent }, ...task },
      { 'login.json': '{}' },
      { plugins: agentPlugins },
    );
  test.for([
    [{ CLAUDE_CODE_USE_BEDROCK: '1' }, {}, 'list CLAUDE_CODE_USE_BEDROCK'],
    [{ ANTHROPIC_BASE_URL: 'gateway.example.com' }, {}, 'ANTHROPIC_BASE_URL is set, and is not an http'],
    [{ ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' }, { login_file: 'login.json' }, 'list it in agent.env, or unset it'],
    [{}, { allowed_tools: ['Read', 'WebSearch'] }, 'write network: open, or remove WebSearch'],
  ])('%j with %j', async ([variables, agent, message]) => {
    withVariables(variables);
    await expect(claude(agent)).rejects.toThrow(message);
  });

  test("a cloud that the task passes gets a tunnel, and not the provider's key", async () => {
    atProvider('http://127.0.0.1:9', { CLAUDE_CODE_USE_BEDROCK: '1' });
    const script = 'echo "key=$ANTHROPIC_API_KEY"; curl -s https://api.anthropic.com; echo done';
    const harness = {
      ...agentHarness('claude-code'),
      decoder: undefined,
      program: () => ({ command: 'sh', install: '' }),
      launch: () => ({ args: ['-c', script], stdin: '' }),
    };
    const { result } = await trial(
      { agent: { harness: 'claude-code', env: ['CLAUDE_CODE_USE_BEDROCK'] } },
      {},
      { plugins: [{ name: 'p', spiVersion: 1, harnesses: [harness] }] },
    );
    expect(result).toMatchObject({
      answer: 'key=\ndone\n',
      network: { mode: 'closed', refused: ['api.anthropic.com'] },
    });
  });
});

describe('a login', () => {
  const REFRESH = 'r'.repeat(50);
  const inHours = (hours) => Date.now() + hours * 3_600_000;
  const jwt = (ms) => `e30.${Buffer.from(JSON.stringify({ exp: Math.round(ms / 1000) })).toString('base64url')}.sig`;
  const LOGINS = {
    'claude-code': [
      'sonnet',
      (ms) => ({ claudeAiOauth: { accessToken: 'access', refreshToken: REFRESH, expiresAt: ms } }),
    ],
    codex: ['gpt-5.5', (ms) => ({ tokens: { access_token: jwt(ms), refresh_token: REFRESH } })],
    pi: [
      'anthropic/m',
      (ms) => ({ anthropic: { access: 'access', refresh: REFRESH, expires: ms }, other: { key: REFRESH, expires: 0 } }),
    ],
  };
  function withLogin(name, hours) {
    const [model, login] = LOGINS[name];
    const real = agentHarness(name);
    const launch = () => ({
      args: ['-c', `grep -c ${REFRESH.slice(20)} ~/${real.loginFile}; grep -c access ~/${real.loginFile}`],
      stdin: '',
    });
    const harnesses = [{ ...real, decoder: undefined, launch, program: () => ({ command: 'sh', install: '' }) }];
    withVariables({ ANTHROPIC_BASE_URL: undefined, OPENAI_BASE_URL: undefined });
    const files = { 'login.json': JSON.stringify(login(inHours(hours))) };
    return trial({ agent: { harness: name, model, login_file: 'login.json' } }, files, {
      plugins: [{ name, spiVersion: 1, harnesses }],
    });
  }

  test.for(Object.keys(LOGINS))('of %s is given without the token that would renew it', async (name) => {
    expect((await withLogin(name, 5)).result.answer).toBe('0\n1\n');
  });

  test.for(Object.keys(LOGINS))('of %s is refused when it could expire during a trial', async (name) => {
    await expect(withLogin(name, 1)).rejects.toThrow(/the login expires at .* a trial of up to 3600 s/);
  });
});
