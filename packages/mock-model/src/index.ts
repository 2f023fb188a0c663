/**
 * A model server on loopback that plays a task's `mock` steps to a real harness.
 * @module @bench/mock-model
 */
import type { ModelPrice, ScriptedModel } from '@bench/core/spi';
import type { RecordedRequest } from './script/request.js';
import { serve } from './server.js';

export type { RecordedRequest } from './script/request.js';

/** Nominal, so that cost accounting has something to count. Nothing is spent. */
const PRICE: ModelPrice = { input: 1, output: 5, cache_read: 0.1, cache_write: 1.25 };

export interface ScriptedModelOptions {
  /** Called with each model request before it is answered, also when the answer is an error. */
  onRequest?(request: RecordedRequest): void;
}

/** A scripted model that reports what it receives. */
export function createScriptedModel(options: ScriptedModelOptions = {}): ScriptedModel {
  return { price: PRICE, serve: (script) => serve(script, options.onRequest) };
}

/** The model behind `--mock-llm`. */
export const scriptedModel: ScriptedModel = createScriptedModel();
