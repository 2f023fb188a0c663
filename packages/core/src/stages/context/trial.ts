import type { TrialSandbox } from '../../host/sandbox/trial-sandbox.js';
import type { ResolvedTask } from '../../plan/settings/resolved.js';
import type { Redactor } from '../../records/secrets/redactor.js';
import type { Contract } from '../../spec/contract/contract.js';
import type { Harness, TrialIdentity } from '../../spec/spi/harness.js';
import type { NetworkExit } from '../../spec/spi/sandbox.js';
import type { NetworkRecord } from '../../spec/stored/network.js';
import type { TrialFolders } from '../../system/files/folders.js';
import type { Layer } from '../../system/files/layer.js';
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
  /** In a replay: the run, and the folder of evidence that holds this trial's recording. */
  replay?: { runId: string; dir: string };
  /** The variables of bench's own process. Only some of them are passed on. */
  env: Environment;
  redactor: Redactor;
  /** Where the evidence is stored. */
  dir: string;
  folders: TrialFolders;
  /** The folder as a layer to mount. Undefined where the trial needs a copy. */
  layerAt(dir: string): Layer | undefined;
  sandbox: TrialSandbox;
  network: TrialNetwork;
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

/** What the agent must reach besides what its graders do. */
export interface AgentNeeds {
  exits: NetworkExit[];
  /** Its provider's, where the gateway cannot carry its calls. */
  hosts: string[];
  /** The server for which the gateway stands in. A harness may try it directly, and that refusal is not listed. */
  providerUrl?: string;
  onRefused?(host: string): void;
}

/** The network of one command. Without `exits` it is the host's. */
export interface CommandNetwork {
  env: Record<string, string>;
  exits?: NetworkExit[];
}

export interface TrialNetwork {
  readonly mode: NetworkRecord['mode'];
  /** `agent` is left out for a grader. */
  forCommand(trial: Trial, agent?: AgentNeeds): CommandNetwork;
  /** What the trial's commands have asked for so far. */
  record(): NetworkRecord;
  close(): void;
}
