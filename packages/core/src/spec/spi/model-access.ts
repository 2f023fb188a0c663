import type { Tokens } from './usage.js';

/** A model that an evaluator calls, and where it is served. */
export interface EvaluatorModel {
  /** As `provider/model`, by which it is priced. */
  name: string;
  wire: 'openai-chat' | 'anthropic-messages';
  /** The base URL, as the provider's own client library takes it. */
  url: string;
  /** A host variable, such as `OPENAI_BASE_URL`, that takes the place of `url` when it is set. */
  urlVariable?: string;
  /** The host variable that holds the key. Unset for a server that takes none. */
  keyVariable?: string;
}

/** Where an evaluator sends its model requests. The connection is closed when grading ends. */
export interface ModelConnection {
  url: string;
  apiKey: string;
  /** Adds one reply's usage to `result.judging`. Pass null when the server did not report it. */
  record(tokens: Tokens | null): void;
}

/** What an evaluator that calls a model of its own is given. */
export interface ModelAccess {
  /** The run's model is scripted, so no real one may be called. */
  mock: boolean;
  /** In a scripted run, this leads to a server that plays the task's `mock_judge`. Throws when the key is not set. */
  connect(model: EvaluatorModel): Promise<ModelConnection>;
  /** Replaces the run's secrets with markers. Whatever is sent to a model goes through it first. */
  redact(text: string): string;
}

/** Why an evaluator has no model to call. */
export interface ModelRefusal {
  message: string;
  fix: string;
}

/** The part of an evaluator that declares which model it calls. */
export interface ModelUser<Params> {
  /** The model that it will call, so that a plan can check it and keep its key secret. */
  model?(params: Params, run: { mock: boolean }): EvaluatorModel | ModelRefusal;
}
