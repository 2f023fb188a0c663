import { countAt } from './fields.js';
import type { Usage } from './wire.js';

/**
 * Both of OpenAI's APIs count the cache as part of the input, and reasoning as part of the output. They differ in what
 * they call the two.
 */
export function openaiUsage(usage: unknown, inputName: string, outputName: string): Usage | undefined {
  const [input, output] = [countAt(usage, inputName), countAt(usage, outputName)];
  if (input === undefined || output === undefined) return undefined;
  const cache_read =
    countAt(usage, `${inputName}_details`, 'cached_tokens') ??
    // DeepSeek and Moonshot have names of their own for it.
    countAt(usage, 'prompt_cache_hit_tokens') ??
    countAt(usage, 'cached_tokens') ??
    0;
  const cache_write = countAt(usage, `${inputName}_details`, 'cache_write_tokens') ?? 0;
  const reasoning = countAt(usage, `${outputName}_details`, 'reasoning_tokens') ?? 0;
  // xAI counts reasoning apart from the output, which its total shows.
  const isApart = countAt(usage, 'total_tokens') === input + output + reasoning;
  return {
    input: Math.max(0, input - cache_read - cache_write),
    cache_read,
    cache_write,
    output: isApart ? output : Math.max(0, output - reasoning),
    reasoning,
    cache_write_1h: 0,
    web_searches: 0,
  };
}
