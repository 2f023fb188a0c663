import type { MockStep, MockToolStep } from '../schema/mock.js';
import type { ModelPrice } from './usage.js';

/** The HTTP API in which a harness talks to its model. */
export type WireFormat = 'openai-chat' | 'openai-responses' | 'gemini' | 'anthropic-messages';

/** A tool call with the harness's own tool name and input format. */
export interface NativeCall {
  name: string;
  input: unknown;
  /** A second call in the same reply, where one step takes two. Only `openai-responses` plays it. */
  next?: NativeCall;
}

/** Translates a script, which uses canonical tool names, for one harness. */
export interface MockDialect {
  wire: WireFormat;
  /** The model name that the harness is given. */
  model: string;
  /** Undefined when the harness has no way to make this call. Planning then refuses the task. */
  call(step: MockToolStep, context: { workspace: string; skillsDir?: string }): NativeCall | undefined;
}

/** One trial's script. */
export interface Script {
  steps: readonly MockStep[];
  wire: WireFormat;
  call(step: MockToolStep): NativeCall | undefined;
}

/** A running server that plays one script. */
export interface ScriptedServer {
  /** The base URL for the script's wire format. */
  url: string;
  close(): Promise<void>;
}

/** What stands in for the model: `scriptedModel` of `@bench/mock-model`. */
export interface ScriptedModel {
  price: ModelPrice;
  serve(script: Script): Promise<ScriptedServer>;
}
