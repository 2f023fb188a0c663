import type { ProcessSpec, TrialProcess } from '../launch/process.js';

/** One trial's sandbox: the agent, and the commands that grade its work, start in it. */
export interface Enclosure {
  /** As the result records it. */
  name: string;
  /** Called only once the workspace is ready. */
  start(spec: ProcessSpec): Promise<TrialProcess>;
  close(): Promise<void>;
}
