/** Token counts that mean the same on every harness. The buckets never overlap. */
export interface Tokens {
  /** Prompt tokens that were neither read from nor written to a cache. */
  input: number;
  cache_read: number;
  cache_write: number;
  /** Completion tokens, less reasoning. */
  output: number;
  reasoning: number;
}

/** US dollars for a million tokens. Reasoning is charged as output, and cache use as input unless priced. */
export interface ModelPrice {
  input: number;
  output: number;
  cache_read?: number;
  cache_write?: number;
  /** For a cache that is kept an hour. `cache_write` by default. */
  cache_write_1h?: number;
  /** For a thousand searches that the provider runs. */
  web_searches?: number;
}
