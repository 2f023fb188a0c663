import type { ProcessSpec, TrialProcess } from '../launch/process.js';
import type { SandboxCommand } from '../spi/sandbox.js';

/** One trial's sandbox: the agent, and the commands that grade its work, start in it. */
export interface Enclosure {
  /** As the result records it. */
  name: string;
  /** The program that traces the agent, where the task asks for that. */
  strace?: string;
  /** Lets the agent read the paths that its adapter names. */
  show(paths: readonly string[]): void;
  /** Called only once the workspace is ready. The role is `agent` by default. */
  start(spec: ProcessSpec, role?: SandboxCommand['role']): Promise<TrialProcess>;
  /** Whether the agent could see what is at a real path. */
  showed(path: string): boolean;
  close(): Promise<void>;
}
