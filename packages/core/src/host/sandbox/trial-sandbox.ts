import type { SandboxCommand } from '../../spec/spi/sandbox.js';
import type { ProcessSpec, TrialProcess } from '../../system/processes/process.js';

/** One trial's sandbox: the agent, and the commands that grade its work, start in it. */
export interface TrialSandbox {
  /** The name that the result records. */
  name: string;
  /** The program that traces the agent, where the task asks for that. */
  strace?: string;
  /** Lets the agent read the paths that its adapter names. */
  show(paths: readonly string[]): void;
  /** Adds the starting files that the sandbox brings. Undefined when it brings none. */
  fillWorkspace?(): Promise<void>;
  /** Called only once the workspace is ready. The role is `agent` by default. */
  start(spec: ProcessSpec & Pick<SandboxCommand, 'fresh'>, role?: SandboxCommand['role']): Promise<TrialProcess>;
  readContainerText(path: string): Promise<string | undefined>;
  /** Whether the agent could see what is at a real path. */
  showed(path: string): boolean;
  close(): Promise<void>;
}
