import type {
  AgentSettings,
  HarnessContract,
  HarnessProgram,
  Launch,
  LaunchContext,
  MockDialect,
  ModelProvider,
  Refusal,
} from '@bench/core/spi';
import type { Options } from './options.js';

export type Settings = AgentSettings<Options>;

/** What bench knows of one agent beyond the protocol. An agent that has a profile is always metered. */
export interface Profile {
  /** What it promises besides that which every agent does. */
  contract: HarnessContract;
  program?: Omit<HarnessProgram, 'command'>;
  /** One of these arguments makes the program speak the protocol. */
  acpArguments?: string[];
  /** With the host variable that holds its key. */
  provider(settings: Settings): (ModelProvider & { key: string }) | undefined;
  /** Why it cannot ask the model that the settings name. */
  refuseModel?(settings: Settings): Omit<Refusal, 'key'> | undefined;
  mock: MockDialect;
  /** Points it at the gateway, and turns off whatever else it would send. `args` follow the user's. */
  configure(context: LaunchContext<Options>): Partial<Pick<Launch, 'args' | 'env' | 'files'>>;
  projectFiles?(paths: string[]): string[];
  /** Its own name for a tool, given the first report of a call. */
  toolName?(call: { toolCallId: string; title?: string | null }): string | undefined;
  /** Its own name for an MCP tool, where that may be more than a change of punctuation. */
  mcpToolName?(server: string, tool: string): string;
  /** What it means by the stop reason `max_tokens`, if not a reply that was cut off. */
  maxTokensMeans?: 'context_overflow';
}
