import type { TrialSandbox } from '../../host/sandbox/trial-sandbox.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { Contract } from '../../spec/contract/contract.js';
import type { Harness, TrialIdentity } from '../../spec/spi/harness.js';
import type { TrialFolders } from '../../system/files/folders.js';
import type { Environment, Installation } from '../../system/processes/program.js';
/** The facts about one trial that its stages share. A stage that needs more of the run takes that as an argument. */
export interface Trial {
  task: ResolvedTask;
  identity: TrialIdentity;
  harness: Harness;
  /** The harness's contract under this task's options. */
  contract: Contract;
  /** Undefined for a harness that runs no agent. */
  installation: Installation | undefined;
  /** The scripted model stands in for the real one. */
  mock: boolean;
  /** The variables of bench's own process. Only some of them are passed on. */
  env: Environment;
  redactor: Redactor;
  /** Where the evidence is stored. */
  dir: string;
  folders: TrialFolders;
  sandbox: TrialSandbox;
  server: TrialServer | undefined;
  signal: AbortSignal;
}

/** One trial's use of the server of the product under test. */
export interface TrialServer {
  readonly url: string;
  /** Where the filled-in config is, out of the agent's sight. */
  readonly configFile: string | undefined;
  /** Resolves when the server is ready, and no other trial is using it. */
  open(trial: Trial): Promise<void>;
  /** @throws ServerFault when the server has stopped during the trial */
  assertAlive(): Promise<void>;
  close(): Promise<void>;
}
