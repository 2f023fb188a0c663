import type { z } from 'zod';
import type { HarnessContract, PermissionMode } from '../contract/contract.js';
import type { CanonicalToolName, ToolNameMap } from '../contract/tools.js';
import type { Decoder } from './events.js';
import type { MockDialect, WireFormat } from './mock.js';
import type { ModelPrice } from './usage.js';

/** A task's final `agent` settings. Lists are not empty, paths are absolute, and `Task` is spelled `Agent`. */
export interface AgentSettings<Options = unknown> {
  harness: string;
  /** To be the `command` of the harness's program, in place of its usual one. */
  program?: string;
  model?: string;
  variant?: string;
  /** Unset means that the agent works unattended. */
  permission_mode?: PermissionMode;
  /**
   * Under a contract with `mcp_servers`, the two lists hold no MCP tool, since bench itself withholds those. This one
   * is then empty where the task allows MCP tools alone, and the agent gets none of its own.
   */
  allowed_tools?: string[];
  disallowed_tools?: string[];
  system_prompt?: string;
  plugins?: string[];
  /** False when the workspace's own instructions, skills, rules and settings must not load. */
  project_config?: boolean;
  env?: string[];
  endpoint?: { url: string; api_key_env?: string; cost_tags?: Record<string, string> };
  login_file?: string;
  options: Options;
}

/** A setting that the harness cannot honour, although its contract allows each field alone. */
export interface Refusal {
  /** Dotted path under `agent`, such as `allowed_tools` or `options.attach`. */
  key: string;
  message: string;
  /** What to write instead. */
  fix: string;
}

/** Restrictions that many harnesses share. bench checks them and writes the error message. */
export interface HarnessRestrictions {
  /** The only values that `variant` may have. */
  variants?: readonly string[];
  /** The tools that can load a skill. With `plugins`, the agent must keep one of them, and `Skill` cannot be denied. */
  skillTools?: readonly CanonicalToolName[];
  /** `login_file` cannot be used together with `endpoint`. */
  noLoginAtEndpoint?: boolean;
}

/** The program that a harness launches. */
export interface HarnessProgram {
  /** Looked up on PATH, unless it holds a slash. */
  command: string;
  /** How to install it, for the error that says it is missing. */
  install: string;
  /** The version with which the adapter's contract was tested. */
  testedVersion?: string;
  /** Arguments that make it print its version and exit. Without them it is not asked. */
  versionArgs?: string[];
  /** Variables for that call, such as one that turns an update check off. */
  versionEnv?: Record<string, string>;
  /** It must not run as root. When bench does, the program runs as an unprivileged user who owns the trial's folders. */
  unprivileged?: boolean;
  /** The program only talks to an agent that runs elsewhere, which no sandbox of bench's can confine. */
  remote?: boolean;
}

/** Where model requests go, when not to the provider's own server. */
export interface ModelEndpoint {
  /** The base URL that the provider's own client library would take. */
  url: string;
  apiKey: string;
  /** To be sent with each request. */
  headers: Record<string, string>;
  /** This is the scripted model, so retries need not wait. */
  scripted: boolean;
}

/** Where a harness sends its model requests when the task names no endpoint. */
export interface ModelProvider {
  /** The base URL. Left out for an API that bench's gateway cannot carry, such as one with a cloud's own signing. */
  url?: string;
  /** For a provider that serves some of its APIs at other base URLs. */
  urlByWire?: Partial<Record<WireFormat, string>>;
  /** A host variable, such as `ANTHROPIC_BASE_URL`, that takes the place of `url` when it is set. */
  urlVariable?: string;
  /** The hosts that it must reach by itself: under `login_file`, or where there is no `url`. `*` is a wildcard. */
  hosts?: string[];
  /** The host variables that switch the program to a cloud's own API, each with the hosts that it then needs. */
  clouds?: Record<string, string[]>;
}

/** One of the task's MCP servers. bench has started it, and serves it by Streamable HTTP with no login. */
export interface McpServerAccess {
  name: string;
  url: string;
  /** The names of the tools that it offers. The agent may call each, whatever its tool lists and mode. */
  tools: string[];
}

/** Identifies a trial, and the port and slot that are reserved for it. */
export interface TrialIdentity {
  /** Unique among all trials. */
  id: string;
  taskId: string;
  arm: string;
  /** Counts from 1. */
  number: number;
  /** A free TCP port that no concurrent trial has. */
  port: number;
  /** A small number, from 0, that no concurrent trial has: for a Redis database or a key prefix. */
  slot: number;
}

/**
 * All that an adapter needs to build a launch. The folders exist and belong to this trial alone. `launch` gets their
 * paths on this machine, and bench rewrites those in the launch to the paths that the sandbox gives them. `decoder`
 * gets the latter.
 */
export interface LaunchContext<Options = unknown> {
  /** Must reach the model byte for byte, and never through the arguments. */
  prompt: string;
  /** The task's structured input. */
  input: unknown;
  /** With the scripted model, `model` is the name that the harness's `MockDialect` gives. */
  settings: AgentSettings<Options>;
  trial: TrialIdentity;
  /** Absolute path of the harness's program. */
  program: string;
  taskDir: string;
  workspace: string;
  home: string;
  temp: string;
  /** A folder of `NAME/SKILL.md`, copied under `home` from the `plugins` setting. */
  skillsDir?: string;
  /** Absolute path of the workspace's own AGENTS.md, for a program that does not find it by itself. */
  instructionsFile?: string;
  /** Set when the task has any. Their tools must be on offer from the first model call. */
  mcpServers?: McpServerAccess[];
  /** Further messages may follow the prompt. */
  isConversation?: boolean;
  endpoint?: ModelEndpoint;
  /**
   * bench's gateway, to be used in place of the provider's `url`. Nothing else may change: the program finds a
   * placeholder in its usual key variable. Never set together with `endpoint`.
   */
  providerUrl?: string;
  /** The network is not open. The harness's `hostedTools` must be withheld. */
  closedNetwork?: boolean;
  /** The run is under `--mock-llm`. An agent that brings its own model should not call it. */
  mock?: boolean;
  /** The project's price for the model, or the scripted model's. */
  price?: ModelPrice;
}

/** How to start the program. The core spawns it in the workspace, and ends all that it leaves behind. */
export interface Launch {
  /** Absolute path of a client to start in the program's place. It starts the program, which must be among `args`. */
  command?: string;
  args: string[];
  /** Added to a clean environment that holds PATH, HOME, TMPDIR, the locale and the passed variables. */
  env?: Record<string, string>;
  /** Written before the start, by path relative to `home`. A path that ends in a slash is a folder. */
  files?: Record<string, string>;
  /** Absolute paths that a sandbox must show, beyond the program and the scripts among `args`. */
  readable?: string[];
  /**
   * The file names of the programs that the harness starts for itself, such as `git`; never a shell. Under
   * `policy.observe: syscalls`, files that they or the harness open do not count as the agent's reads, and every other
   * process that the harness starts counts as the agent. Without this list, the program itself is the agent.
   */
  helpers?: string[];
  stdin: string;
  /** Keep standard input open until the decoder emits `end`. */
  holdStdin?: boolean;
  /** How to ask the program to stop, for a harness whose contract has `cooperative_stop`. */
  stop?: { stdin: string } | { signal: 'SIGINT' | 'SIGTERM' };
}

/** An adapter: it builds a launch and decodes the output. The core spawns, counts, enforces limits and stores. */
export interface Harness<Options = unknown> {
  name: string;
  contract: HarnessContract;
  tools: ToolNameMap;
  /** A strict object schema for `agent.options`. */
  options: z.ZodType<Options>;
  /** Null for a harness that runs no agent, and so takes no agent setting. */
  program(settings: AgentSettings<Options>, taskDir: string): HarnessProgram | null;
  /** A narrower contract that holds under some options. */
  contractFor?(options: Options): HarnessContract;
  /** Whether tool lists may hold this name from outside the canonical vocabulary. */
  acceptsNativeTool?(name: string): boolean;
  restrictions?: HarnessRestrictions;
  /** Refuses other combinations of settings that it cannot honour. `mock`: the scripted model replaces `model`. */
  refuse?(settings: AgentSettings<Options>, run: { mock: boolean; prompt: string }): Refusal[];
  /**
   * The user's own Node modules that the program loads, by the option that names each, as `{{task_dir}}/PATH`. Each
   * must exist, and `command_allowlist` must list it or `node`.
   */
  modules?(options: Options): Record<string, string>;
  /**
   * The provider of the model that the settings name. With it, model calls go through bench's gateway, and the network
   * is closed by default. Undefined where the adapter does not know where they go.
   */
  provider?(settings: AgentSettings<Options>): ModelProvider | undefined;
  /** The tools that search or fetch on the provider's servers, past a closed network. */
  hostedTools?: readonly CanonicalToolName[];
  /**
   * Those of a workspace's instruction files that the program loads by itself, at its start or as it works. `files` has
   * the text of each by its path: AGENTS.md and its like at any depth, rules, and each skill's SKILL.md.
   */
  projectFiles?(files: ReadonlyMap<string, string>, settings: AgentSettings<Options>): string[];
  /** The workspace's settings files that may name further instructions. `projectFiles` gets their text too. */
  projectSettings?: readonly string[];
  /** Absolute paths of instructions for all of a machine's users, which the program always loads. A sandbox hides them. */
  machineFiles?: readonly string[];
  /** The program's own name for an MCP tool, in requests and events, where that is not `mcp__SERVER__TOOL`. */
  mcpToolName?(server: string, tool: string): string;
  /** Names that the program turns into a model's, such as `sonnet`. Their price is known once the model answers. */
  modelAliases?: readonly string[];
  /** The host variables that hold the provider's key; one of them is enough. They are kept secret. */
  keyVariables?(settings: AgentSettings<Options>): string[];
  /** False where it is normal for none of `keyVariables` to be set, so that nobody is warned. */
  needsKey?(settings: AgentSettings<Options>): boolean;
  /** Where the program looks for a subscription login, relative to HOME. `agent.login_file` is copied there. */
  loginFile?: string;
  /** How the scripted model talks to this program. A harness without it does not use the scripted model. */
  mock?: MockDialect;
  /** In place of `mock`, for a harness whose options choose the agent. Where it gives none, `refuse` a mock run. */
  mockFor?(options: Options): MockDialect | undefined;
  /**
   * Whether every model call passes bench's gateway under these options. Limits on model calls and their usage then
   * hold although the harness reports neither, and an agent that answers without a call through it is an error.
   */
  isAlwaysMetered?(options: Options): boolean;
  launch(context: LaunchContext<Options>): Launch;
  /** A decoder for one run. Without one, the whole of standard output is the answer. */
  decoder?(context: LaunchContext<Options>): Decoder;
}
