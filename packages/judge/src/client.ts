import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { EvaluatorModel, ModelConnection, Tokens } from '@bench/core/spi';
import { APICallError, generateText, type LanguageModelMiddleware, RetryError, wrapLanguageModel } from 'ai';
import type { Question } from './question.js';

type Client = Parameters<typeof wrapLanguageModel>[0]['model'];
type Usage = Awaited<ReturnType<Client['doGenerate']>>['usage'];

/** Settings that every request starts with. One is dropped when the provider's HTTP 400 error names it. */
const OPTIONAL_SETTINGS = [
  { setting: 'temperature', refusal: /temperature/i, note: 'the model does not take a temperature of 0' },
  {
    setting: 'responseFormat',
    refusal: /response_format|output_config|output.format/i,
    note: 'the model has no JSON mode',
  },
] as const;

type OptionalSetting = (typeof OPTIONAL_SETTINGS)[number];

/** Anthropic requires an output limit, and the default is the model's maximum. This one leaves room for thinking. */
const ANTHROPIC_MAX_TOKENS = 16_000;

/** Returns the model's reply as text. A transient error is retried twice, and each reply's tokens are recorded. */
export async function ask(
  model: EvaluatorModel,
  connection: ModelConnection,
  { system, user, reply }: Question,
  { timeoutSeconds, signal }: { timeoutSeconds: number; signal: AbortSignal },
): Promise<{ text: string; notes: string[] }> {
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const dropped = new Set<OptionalSetting>();
  const client = wrapLanguageModel({
    model: clientOf(model, connection),
    middleware: middlewareFor(connection, dropped, reply),
  });
  for (;;) {
    try {
      const { text } = await generateText({
        model: client,
        system,
        prompt: user,
        maxOutputTokens: model.wire === 'anthropic-messages' ? ANTHROPIC_MAX_TOKENS : undefined,
        providerOptions: { anthropic: { structuredOutputMode: 'outputFormat' } },
        abortSignal: AbortSignal.any([signal, timeout]),
      });
      return { text, notes: [...dropped].map(({ note }) => note) };
    } catch (cause) {
      if (timeout.aborted) throw new Error(`${model.name} gave no reply in ${timeoutSeconds} s`, { cause });
      const last = RetryError.isInstance(cause) ? cause.lastError : cause;
      const status = APICallError.isInstance(last) ? last.statusCode : undefined;
      const message = last instanceof Error ? last.message : String(last);
      const refused =
        status === 400 && OPTIONAL_SETTINGS.find((option) => !dropped.has(option) && option.refusal.test(message));
      if (!refused) {
        throw new Error(`${model.name} gave no reply${status ? ` (HTTP ${status})` : ''}: ${message}`, { cause });
      }
      dropped.add(refused);
    }
  }
}

function clientOf({ name, wire }: EvaluatorModel, { url, apiKey }: ModelConnection): Client {
  const id = name.slice(name.indexOf('/') + 1);
  if (wire === 'openai-chat') return createOpenAICompatible({ name: 'judge', baseURL: url, apiKey })(id);
  // Anthropic's own libraries take the base URL without `/v1`, and this one takes it with.
  return createAnthropic({ baseURL: `${url.replace(/(\/v1)?\/*$/, '')}/v1`, apiKey })(id);
}

function middlewareFor(
  connection: ModelConnection,
  dropped: Set<OptionalSetting>,
  reply: Question['reply'],
): LanguageModelMiddleware {
  const properties = Object.fromEntries(Object.entries(reply).map(([name, type]) => [name, { type }]));
  return {
    specificationVersion: 'v3',
    async transformParams({ params }) {
      const request: typeof params = {
        ...params,
        temperature: 0,
        responseFormat: {
          type: 'json',
          schema: { type: 'object', properties, required: Object.keys(reply), additionalProperties: false },
        },
      };
      for (const { setting } of dropped) request[setting] = undefined;
      return request;
    },
    async wrapGenerate({ doGenerate }) {
      const result = await doGenerate();
      connection.record(tokensOf(result.usage));
      // The library leaves the temperature out by itself for the models that it knows to refuse one.
      const [temperature] = OPTIONAL_SETTINGS;
      if (result.warnings.some((warning) => 'feature' in warning && warning.feature === temperature.setting)) {
        dropped.add(temperature);
      }
      // The library would print these warnings, some of them on stdout.
      return { ...result, warnings: [] };
    },
  };
}

function tokensOf({ inputTokens, outputTokens }: Usage): Tokens | null {
  if (inputTokens.total === undefined || outputTokens.total === undefined) return null;
  const { cacheRead = 0, cacheWrite = 0 } = inputTokens;
  const { reasoning = 0 } = outputTokens;
  return {
    input: inputTokens.total - cacheRead - cacheWrite,
    cache_read: cacheRead,
    cache_write: cacheWrite,
    output: Math.max(0, outputTokens.total - reasoning),
    reasoning,
  };
}
