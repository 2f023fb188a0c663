import type { HarnessContract } from '../contract/contract.js';
import type { Host } from '../host/host.js';
import type { Installation } from '../host/program.js';
import type { TrialServer } from '../product/server.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import type { Enclosure } from '../sandbox/enclosure.js';
import type { Harness, TrialIdentity } from '../spi/harness.js';
import type { TrialFolders } from '../workspace/folders.js';

/** What every stage of one trial is given. */
export interface Trial {
  host: Host;
  task: ResolvedTask;
  identity: TrialIdentity;
  harness: Harness;
  /** The harness's contract under this task's options. */
  contract: HarnessContract;
  /** Undefined for a harness that runs no agent. */
  installation: Installation | undefined;
  /** Where the evidence is stored. */
  dir: string;
  folders: TrialFolders;
  enclosure: Enclosure;
  server: TrialServer | undefined;
  signal: AbortSignal;
}
